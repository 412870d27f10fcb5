#pragma once

#include "body/columns.hpp"
#include "body/context.hpp"
#include "body/ways/journey.hpp"

namespace skittish {

/// What an action asks of the body this tick.
struct Urge {
    static constexpr float anywhere_m = 1e6F;

    Posture posture = Posture::standing;
    Vec2 velocity;
    float range_m = anywhere_m;  ///< it does not look for barriers beyond this
};

using Urged = View<Writes<col::posture, col::wanted_velocity, col::sociable, col::range_m>>;
[[gnu::always_inline]] inline void follow_urge(const Urged& herd, Slot slot, const Urge& urge) {
    herd[col::posture][slot] = urge.posture;
    herd[col::wanted_velocity].set(slot, urge.velocity);
    herd[col::sociable][slot] = 0;
    herd[col::range_m][slot] = urge.range_m;
}

inline constexpr float slowest_walk_m_per_s = 0.1F;
using Gait = View<Reads<col::running, col::velocity>>;
/// Standing, walking or running, as the body is going now.
inline Posture gait_of(const Gait& herd, Slot slot) {
    if (herd[col::running][slot] > 0) return Posture::running;
    return length_squared(herd[col::velocity][slot]) > square(slowest_walk_m_per_s)
               ? Posture::walking
               : Posture::standing;
}

using Travelling =
    View<Gait, Reads<col::species, col::position, col::radius_m, col::pace, col::pond,
                     col::goal_place, col::goal_radius_m, col::goal_m_per_s>>;

/// How one animal gets to a place.
class Errands {
  public:
    Errands(const Context& context, const Travelling& herd, const Journeys& journeys, Slot slot)
        : context_(&context),
          herd_(herd),
          journeys_(&journeys),
          species_(&context.conditions.species[herd[col::species][slot]]),
          slot_(slot),
          here_(herd[col::position][slot]) {}

    /// Makes for `place`, slowing over the last of `range_m`.
    [[nodiscard]] Urge make_for(Vec2 place, float speed_m_per_s, float range_m) const;
    /// Nothing on the last leg, which the errand itself knows how to end.
    [[nodiscard]] std::optional<Urge> follow_route(Errand errand, float speed_m_per_s) const;
    [[nodiscard]] Urge go_to_water() const;
    [[nodiscard]] Urge travel() const;
    [[nodiscard]] float walk_m_per_s() const {
        return herd_.own(species_->motion.walk_m_per_s, slot_) * herd_[col::pace][slot_];
    }

  private:
    [[nodiscard]] float lag_s() const { return herd_.own(species_->motion.lag_s, slot_); }

    const Context* context_;
    Travelling herd_;
    const Journeys* journeys_;
    const Species* species_;
    Slot slot_;
    Vec2 here_;
};

}  // namespace skittish
