#pragma once

#include "body/flight/leader.hpp"
#include "body/flight/temper.hpp"

namespace skittish::flight {

/// What one flier keeps in mind, besides its body's place and velocity.
struct Flier {
    Vec3 course{1, 0, 0};   ///< a unit vector: Law's old velocity
    float hop_m_per_s = 0;  ///< a happy one's rise or fall
    float stamina_m = 0;    ///< how high a tired one gets before it sinks; 0 as it sinks
};

/// Consecutive animals that fly together. docs/moods.md has the rules.
class Swarm {
  public:
    /// Puts the animals, which must have been born and be at least one, in the air round the
    /// leader.
    Swarm(const Context& context, const Orders& orders, Herd& herd, Span ids);

    /// One tick. `places` are its members' in a formation, or empty.
    void fly(const Context& context, const Orders& orders, std::span<const Vec3> places,
             Herd& herd);

    [[nodiscard]] Span ids() const { return ids_; }
    [[nodiscard]] const Temper& temper() const { return temper_; }
    [[nodiscard]] Vec3 leader() const { return leader_.place; }

    void save(Checkpoint& checkpoint) const;
    void restore(const Checkpoint& checkpoint);

  private:
    void watch_leader(const Orders& orders, const Bodies& bodies);

    using Arrays = std::map<std::string_view, std::vector<double>>;
    /// Calls `visit(part, numbers...)` on all of the lasting state.
    static void lasting_state(auto& swarm, const auto& visit);
    [[nodiscard]] Arrays arrays() const;
    [[nodiscard]] std::string array_name(std::string_view part) const;

    Span ids_;
    Temper temper_;
    Leader leader_;
    std::uint8_t dashing_ = 0;  ///< a frightened swarm huddles, then dashes after the leader
    std::vector<Flier> fliers_;

    // The rest is worked out again each tick.
    std::vector<AnimalId> living_;
    Strips strips_;
    std::vector<Vec3> velocities_;
};

}  // namespace skittish::flight
