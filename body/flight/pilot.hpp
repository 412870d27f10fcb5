#pragma once

#include "body/flight/swarm.hpp"

namespace skittish::flight {

inline Vec3 place_of(const Bodies& bodies, AnimalId id) {
    return raised(bodies.position[id], bodies.z[id]);
}
inline Vec3 velocity_of(const Bodies& bodies, AnimalId id) {
    return raised(bodies.velocity[id], bodies.vz[id]);
}

/// Steers any flier of a swarm, from the bodies as they were at the start of the tick.
struct Pilot {
    // NOLINTBEGIN(*-avoid-const-or-ref-data-members): a bundle of arguments, never stored
    const Context& context;
    const Herd& herd;
    const Species& species;
    const Temper& temper;
    const Strips& strips;
    // NOLINTEND(*-avoid-const-or-ref-data-members)
    Airspace box;
    float unit_m;
    Vec3 leader;
    bool dashing;

    /// The velocity that the mood asks for.
    [[nodiscard]] Vec3 swarm(AnimalId id, Flier& flier) const;
    /// The velocity that brings it to rest at `place`, round any that are in its way.
    [[nodiscard]] Vec3 make_for(AnimalId id, Vec3 place) const;
    /// The lowest that it can fly over a point.
    [[nodiscard]] float ground_m(Vec2 point) const { return context.land.terrain.height_at(point); }

  private:
    void each_within(AnimalId id, float range_m, const auto& visit) const;
    [[nodiscard]] float cruise_m_per_s(AnimalId id) const;
    [[nodiscard]] Vec3 steering(AnimalId id) const;
    [[nodiscard]] Vec3 whim(AnimalId id, double changes_per_s, std::uint32_t stream) const;
    [[nodiscard]] Vec3 noise(AnimalId id, Vec3 course) const;
    [[nodiscard]] float bounce(AnimalId id, Flier& flier, float climb_m_per_s) const;
    [[nodiscard]] Vec3 flag(AnimalId id, Flier& flier, Vec3 velocity) const;
};

/// Beyond this, in Law's units, a frightened swarm follows the leader. It stops at a third of it.
inline constexpr float frightened_leash = 54;

}  // namespace skittish::flight
