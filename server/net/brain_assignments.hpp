#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "common/net/transfer.hpp"
#include "server/net/outside.hpp"
#include "server/net/peer.hpp"
#include "world/world.hpp"

namespace skittish {

/// Animals of one daemon that share a program and a datagram. It gains members only between two
/// ticks. Once it is retired, its number is free from the next tick on.
struct Batch {
    /// A `received` or `overdue` one is unanswered, but takes no room in the window.
    enum class Stage : std::uint8_t { idle, queued, in_flight, received, overdue, answered };

    std::vector<AnimalId> ids;
    std::uint16_t program = 0;
    bool needs_handover = true;  ///< the daemon does not have these animals as the world has them
    bool fostered = false;       ///< beyond what the daemon asked for, until another has room
    std::optional<Tick> retired_at;

    Stage stage = Stage::idle;
    int sends = 0;  ///< this tick
    double first_sent_s = 0;
    double sent_s = 0;
    Bytes answer;

    [[nodiscard]] bool awaited() const {
        return stage == Stage::in_flight || stage == Stage::received;
    }
};

/// Jacobson and Karels' estimate, from "Congestion Avoidance and Control".
struct RoundTrip {
    std::optional<double> mean_s;
    double deviation_s = 0;

    void add(double sample_s);
    /// How long to wait for an answer to something that has been sent `sends` times.
    [[nodiscard]] double timeout_s(int sends) const;
};

/// A daemon or an outside brain.
struct DaemonLink {
    Peer peer;
    std::optional<net::Download> upload;  ///< while its own brain or its declaration is on the way
    std::optional<brain::Program> own_program;
    std::optional<OutsideBrain> outside;
    bool briefed = false;
    bool newcomer = true;  ///< it has not yet been offered any animals
    double joined_s = 0;
    std::uint32_t animals = 0;
    std::vector<Batch> batches;
    RoundTrip round_trip;
    Traffic traffic;
    std::optional<Tick> newest_answer;
    std::string complaint;  ///< what was wrong with its first impossible answer

    [[nodiscard]] bool ready() const { return briefed && !upload; }
    /// Whether it runs the scenario's brains, so that any other such daemon would do the same.
    [[nodiscard]] bool is_plain() const { return peer.hello.upload_bytes == 0; }
    [[nodiscard]] bool unhurried() const { return outside && outside->unhurried(); }
    [[nodiscard]] std::uint32_t room() const {
        return peer.hello.animals - std::min(animals, peer.hello.animals);
    }
    /// A daemon that pings but leaves percepts unanswered is as good as silent.
    [[nodiscard]] double silent_since_s() const;
};

/// Which daemon runs which animal.
///
/// No fault may change a result, so an animal that loses its daemon goes only to another with the
/// same brain. A daemon changes brains only as it joins: those of free animals before the first
/// tick, and those of animals that it takes by id from a daemon that did not name them. A newborn
/// has its mother's brain, and goes to a daemon that runs it, whether or not that has room.
class BrainAssignments {
  public:
    /// Unless it `takes_daemons`, only animals with outside brains need anyone.
    /// Unless it is `controllable`, no daemon takes an animal from another by asking for its id.
    BrainAssignments(World& world, bool takes_daemons, bool controllable);

    DaemonLink& add(Peer peer);
    DaemonLink* find(std::uint32_t epoch);
    /// Frees its animals.
    void remove(std::uint32_t epoch);

    /// Keeps these animals for outside brains from now on. A split world can do that only between
    /// two ticks, so there it waits for `settle_reservations`.
    void reserve(std::span<const AnimalId> ids);
    void settle_reservations();
    /// Deals out a band's animals again, if it has traded any with other bands.
    void follow_band();
    /// Takes the last tick's dead out of their batches, and finds daemons for its newborn. It must
    /// be called before the next tick's exchange, and does nothing when called again.
    void follow_lives();
    /// Gives free animals to daemons that have room. One that asked for animals by id gets them
    /// even from one that did not.
    void assign();
    /// Shares out the animals that are still free among the plain daemons that have been heard
    /// since `heard_after_s`, whatever those asked for.
    void foster(double heard_after_s);
    [[nodiscard]] bool has_foster(double heard_after_s) const;
    /// Whether a daemon that has been heard since `heard_after_s` would take one of `link`'s
    /// animals.
    [[nodiscard]] bool has_stand_in(const DaemonLink& link, double heard_after_s) const;

    [[nodiscard]] bool runs(const DaemonLink& link, AnimalId id) const {
        return owners_[id] == link.peer.header.epoch;
    }
    /// The living animals with a brain that no daemon runs.
    [[nodiscard]] std::vector<AnimalId> unassigned() const;
    [[nodiscard]] bool complete() const { return unassigned_ == 0; }
    /// Whether some animal has this brain in place of the one that it was born with.
    [[nodiscard]] bool has_uploaded(const brain::Program& program) const;
    [[nodiscard]] bool takes_daemons() const { return takes_daemons_; }
    /// Whether any animal is kept for an outside brain.
    [[nodiscard]] bool has_outside() const { return has_outside_; }
    /// Rises whenever a batch is made or retired.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    std::map<std::uint32_t, DaemonLink>& links() { return links_; }

    /// The changes of brain since the last call, which a recording must keep.
    std::vector<Input> take_inputs() { return std::exchange(inputs_, {}); }

  private:
    void bury();
    void house_newborn();
    [[nodiscard]] DaemonLink* home_for(const Descent& birth);
    void adopt_young(DaemonLink& link);
    [[nodiscard]] std::size_t capacity_of(const DaemonLink& link, std::uint16_t program) const;
    [[nodiscard]] bool needs_daemon(AnimalId id) const;
    [[nodiscard]] Span wanted_by(const DaemonLink& link) const;
    void retire(DaemonLink& link, Batch& batch);
    [[nodiscard]] bool may_take(const DaemonLink& link, AnimalId id,
                                bool may_change_brain = false) const;
    void free_from(DaemonLink& holder, const std::function<bool(const Batch&, AnimalId)>& goes);
    void reclaim(DaemonLink& claimant);
    void fill(DaemonLink& link);
    void give(DaemonLink& link, std::span<const AnimalId> ids, bool fostered = false);
    void change_brains(const DaemonLink& link, std::span<const AnimalId> ids);

    World* world_;
    bool takes_daemons_;
    bool controllable_;
    bool has_outside_ = false;
    std::map<std::uint32_t, DaemonLink> links_;  ///< by epoch
    IdTable owners_;                             ///< the epoch of each animal's daemon
    std::size_t unassigned_ = 0;
    Tick followed_tick_;
    std::uint64_t revision_ = 0;
    std::uint64_t tidies_followed_;
    std::vector<AnimalId> reserved_;  ///< and not yet settled
    std::vector<Input> inputs_;
};

}  // namespace skittish
