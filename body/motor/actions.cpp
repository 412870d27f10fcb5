#include "body/motor/motor.hpp"

namespace skittish {
namespace {

/// More than any animal's top speed, to which steering then cuts it.
constexpr float flat_out_m_per_s = 1e3F;

Urge pursue(const Acting& herd, const Species& species, Slot slot, float speed_m_per_s) {
    const Slot prey = herd.slot_of(herd[col::prey][slot]);
    if (prey == no_slot) return {};
    const Vec2 offset = herd[col::position][prey] - herd[col::position][slot];
    const float distance_m = length(offset);
    // It aims where the prey will be, but no more than a second ahead.
    const float lead_s = std::min(
        distance_m / std::max(herd.own(species.motion.top_m_per_s.weight, slot), 0.1F), 1.0F);
    return {gait_of(herd, slot), unit(offset + herd[col::velocity][prey] * lead_s) * speed_m_per_s,
            distance_m};
}

Urge feed(const Acting& herd, const Errands& errands, Slot slot) {
    const Slot carcass = herd.slot_of(herd[col::carcass][slot]);
    if (carcass == no_slot) return {};
    if (herd[col::food_at_mouth][slot] > 0) return {Posture::eating};
    const Vec2 place = herd[col::position][carcass];
    return errands.make_for(place, 2 * errands.walk_m_per_s(),
                            length(place - herd[col::position][slot]));
}

// Flockmates who see each other share one attractor: their centre, wherever it goes.
Urge huddle(const Acting& herd, const Species& species, Slot slot) {
    const Vec2 pull = herd[col::cohesion][slot] + herd[col::lure][slot];
    return {gait_of(herd, slot), pull * herd.own(species.motion.top_m_per_s.weight, slot)};
}

}  // namespace

Urge perform_action(const Context& context, const Acting& herd, const Journeys& journeys,
                    Slot slot) {
    const Species& species = context.conditions.species[herd[col::species][slot]];
    const auto errands = [&] { return Errands(context, herd, journeys, slot); };
    switch (herd[col::action][slot]) {
        case Action::drink:
            return herd[col::water_at_mouth][slot] > 0 ? Urge{Posture::drinking}
                                                       : errands().go_to_water();
        case Action::stalk:
            return pursue(herd, species, slot,
                          herd.own(species.hunting.stalk_m_per_s, slot) * herd[col::pace][slot]);
        case Action::chase: return pursue(herd, species, slot, flat_out_m_per_s);
        case Action::feed: return feed(herd, errands(), slot);
        case Action::rest: return {Posture::lying};
        case Action::move: return {gait_of(herd, slot), herd[col::course][slot]};
        case Action::travel: return errands().travel();
        case Action::huddle: return huddle(herd, species, slot);
        default: return {};
    }
}

}  // namespace skittish
