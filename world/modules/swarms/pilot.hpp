#pragma once

#include "body/context.hpp"
#include "common/maths/strips.hpp"
#include "world/modules/swarms/mood_blend.hpp"

namespace skittish::flight {

using Flying = View<Reads<col::position, col::z, col::velocity, col::vz, col::pace, col::radius_m,
                          col::action, col::course, col::escape, col::emotions>>;

inline Vec3 place_of(const View<Reads<col::position, col::z>>& herd, Slot slot) {
    return raised(herd[col::position][slot], herd[col::z][slot]);
}
inline Vec3 velocity_of(const View<Reads<col::velocity, col::vz>>& herd, Slot slot) {
    return raised(herd[col::velocity][slot], herd[col::vz][slot]);
}

/// What one flier keeps in mind, besides its body's place and velocity.
struct Flier {
    Vec3 course;        ///< a unit vector: Law's old velocity
    float hop_m_per_s;  ///< a happy one's rise or fall
    float stamina_m;    ///< how high a tired one gets before it sinks; 0 as it sinks
};

/// Steers any flier of a swarm, from the bodies as they were at the start of the tick.
struct Pilot {
    // NOLINTBEGIN(*-avoid-const-or-ref-data-members): a bundle of arguments, never stored
    const Context& context;
    const Flying& herd;
    const Species& species;
    const MoodBlend& blend;
    const Strips& strips;
    // NOLINTEND(*-avoid-const-or-ref-data-members)
    Airspace box;
    float unit_m;
    Vec3 leader;
    bool dashing;

    /// The velocity that the mood asks for.
    [[nodiscard]] Vec3 swarm(Slot slot, Flier& flier) const;
    /// The velocity that brings it to rest at `place`, round any that are in its way.
    [[nodiscard]] Vec3 make_for(Slot slot, Vec3 place) const;
    /// The lowest that it can fly over a point.
    [[nodiscard]] float ground_m(Vec2 point) const { return context.land.terrain.height_at(point); }

  private:
    void each_within(Slot slot, float range_m, const auto& visit) const;
    [[nodiscard]] float cruise_m_per_s(Slot slot) const;
    [[nodiscard]] Vec3 steering(Slot slot) const;
    [[nodiscard]] Vec3 wobble(Slot slot, double changes_per_s, std::uint32_t stream) const;
    [[nodiscard]] Vec3 noise(Slot slot, Vec3 course) const;
    [[nodiscard]] float bounce(Slot slot, Flier& flier, float climb_m_per_s) const;
    [[nodiscard]] Vec3 flag(Slot slot, Flier& flier, Vec3 velocity) const;
};

/// Beyond this, in Law's units, a frightened swarm follows the leader. It stops at a third of it.
inline constexpr float frightened_leash = 54;

}  // namespace skittish::flight
