#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "common/net/transfer.hpp"
#include "world/net/peer.hpp"
#include "world/world.hpp"

namespace skittish {

/// Animals of one daemon that share a program and a datagram. A batch keeps its number for the life
/// of the connection, and only ever loses members.
struct Batch {
    enum class Stage : std::uint8_t { idle, queued, in_flight, overdue, answered };

    std::vector<AnimalId> ids;
    std::uint16_t program = 0;
    bool needs_handover = true;  ///< the daemon does not have these animals as the world has them

    Stage stage = Stage::idle;
    int sends = 0;  ///< this tick
    double first_sent_s = 0;
    double sent_s = 0;
    Bytes answer;
};

/// Jacobson and Karels' estimate, from "Congestion Avoidance and Control".
struct RoundTrip {
    std::optional<double> mean_s;
    double deviation_s = 0;

    void add(double sample_s);
    /// How long to wait for an answer to something that has been sent `sends` times.
    [[nodiscard]] double timeout_s(int sends) const;
};

struct DaemonLink {
    Peer peer;
    std::optional<net::Download> upload;  ///< while its own brain is on the way
    std::optional<std::uint16_t> own_program;
    bool briefed = false;
    std::uint32_t animals = 0;
    std::vector<Batch> batches;
    RoundTrip round_trip;

    [[nodiscard]] bool ready() const { return briefed && !upload; }
};

/// Which daemon runs which animal.
class Roster {
  public:
    explicit Roster(World& world);

    DaemonLink& add(Peer peer);
    DaemonLink* find(std::uint32_t epoch);
    /// Frees its animals.
    void remove(std::uint32_t epoch);

    /// Takes the dead out of their batches.
    void bury();
    /// Gives free animals to daemons that have room. One that asked for animals by id gets them
    /// even from one that did not.
    void assign();
    /// Whether a daemon that has been heard since `heard_after_s` would take one of `link`'s
    /// animals.
    [[nodiscard]] bool has_stand_in(const DaemonLink& link, double heard_after_s) const;

    /// The living animals with a brain that no daemon runs.
    [[nodiscard]] std::vector<AnimalId> unassigned() const;
    [[nodiscard]] bool complete() const { return unassigned_ == 0; }
    /// Rises whenever a batch is made or retired.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    std::map<std::uint32_t, DaemonLink>& links() { return links_; }

    /// The changes of brain since the last call, which a recording must keep.
    std::vector<Input> take_inputs() { return std::exchange(inputs_, {}); }

  private:
    [[nodiscard]] bool needs_daemon(AnimalId id) const;
    [[nodiscard]] Span wanted_by(const DaemonLink& link) const;
    void retire(DaemonLink& link, Batch& batch);
    void reclaim(const DaemonLink& claimant);
    void give(DaemonLink& link, const std::vector<AnimalId>& ids);

    World* world_;
    std::map<std::uint32_t, DaemonLink> links_;  ///< by epoch
    std::vector<std::uint32_t> owners_;          ///< each animal's daemon's epoch, or 0
    std::size_t unassigned_ = 0;
    std::size_t buried_;
    std::uint64_t revision_ = 0;
    std::vector<Input> inputs_;
};

}  // namespace skittish
