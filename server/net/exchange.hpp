#pragma once

#include <deque>
#include <vector>

#include "server/net/brain_assignments.hpp"

namespace skittish {

/// One tick's percepts out and intents back. Intents are kept aside until `finish`, so their order
/// of arrival cannot matter.
class Exchange {
  public:
    /// In real time nothing is sent twice, since the next tick is about to replace it.
    Exchange(World& world, BrainAssignments& assignments, SendTo send, bool real_time);

    /// Call after World::sense.
    void begin();
    /// Sends what the window has room for.
    void send_more(double now_s);
    /// Sends again what is overdue. Returns when to call again.
    double resend(double now_s);
    DropReason receive(DaemonLink& link, const net::Intents& intents, Tick tick, double now_s);

    [[nodiscard]] bool complete();
    /// An animal whose intent is still missing, and its daemon if it has one. One whose brain is
    /// unhurried comes last.
    [[nodiscard]] std::pair<AnimalId, const DaemonLink*> awaited();
    /// Gives the world the daemons' thoughts. Returns the inputs that the world has yet to
    /// be given: outside brains' intents, and the animals that have none.
    std::vector<Input> finish();

    [[nodiscard]] const Traffic& traffic() const { return traffic_; }

  private:
    struct Ticket {
        DaemonLink* link;
        std::uint32_t number;

        [[nodiscard]] Batch& batch() const { return link->batches[number]; }
    };

    void follow_assignments();
    void read_percepts();
    void put_percepts(ByteWriter& out, const Batch& batch);
    void send(const Ticket& ticket, double now_s, int copies);
    void write_handover(const Ticket& ticket, const net::Header& header);
    [[nodiscard]] std::size_t load_of(const Batch& batch) const;
    bool is_possible(DaemonLink& link, const Batch& batch, const net::Intents& intents) const;

    World* world_;
    BrainAssignments* assignments_;
    SendTo send_;
    bool real_time_;
    bool open_ = false;
    std::optional<std::uint64_t> assignments_revision_;
    std::deque<Ticket> queue_;
    std::deque<Ticket> flights_;  ///< oldest first; answered ones linger until they reach the front
    std::size_t load_ = 0;
    std::size_t missing_ = 0;
    double answered_s_ = 0;
    double resend_at_s_ = 0;  ///< nothing is overdue before this
    Bytes datagram_;
    /// What the built-in brains sense in this tick: a row by slot for the first sense of each
    /// animal's brain, another for the second, and so on.
    std::vector<Column> percepts_;
    std::vector<Slot> slots_;
    Traffic traffic_;
};

}  // namespace skittish
