#include "body/senses/senses.hpp"

namespace skittish {
namespace {

/// The nearest animal in sight so far. Of two as near, the lower id.
struct Nearest {
    float distance_m2;
    AnimalId id = no_animal;
    Slot slot = no_slot;
};

/// `search(box, offer)` must call `offer(slot, place)` for each candidate in the box. The nearest
/// is most likely about as far as it was, so that is tried first, and then ever farther.
Nearest nearest_in_sight(const Context& context, const Hunting& herd, Slot slot, AnimalId before,
                         float first_m, const auto& search) {
    const Vec2 eye = herd[col::position][slot];
    const float sight_m = context.conditions.species[herd[col::species][slot]].sight_m;
    const Slot last = herd.slot_of(before);
    float range_m = last == no_slot ? first_m : length(herd[col::position][last] - eye) + 0.01F;
    for (;; range_m = std::max(3 * range_m, first_m)) {
        range_m = std::min(range_m, sight_m);
        Nearest nearest{square(range_m)};
        search(Box::around(eye).grown(range_m + Crowd::rounding_m), [&](Slot other, Vec2 place) {
            const float other_m2 = length_squared(place - eye);
            if (other_m2 > nearest.distance_m2 ||
                (other_m2 == nearest.distance_m2 && herd.id(other) > nearest.id) ||
                context.land.barriers.hides(eye, place))
                return;
            nearest = {other_m2, herd.id(other), other};
        });
        if (nearest.slot != no_slot || range_m == sight_m) return nearest;
    }
}

/// Fliers are out of reach, and are not in the crowd.
Nearest nearest_prey(const Context& context, const Hunting& herd, const Crowd& crowd, Slot slot,
                     const Species& hunter) {
    constexpr float first_m = 4;
    return nearest_in_sight(
        context, herd, slot, herd[col::prey][slot], first_m,
        [&](const Box& box, const auto& offer) {
            crowd.for_each_in(box, [&](const Crowd::Part& part, std::size_t item) {
                const Slot other = part.slots[item];
                if (hunter.hunts(context.conditions.species[herd[col::species][other]]))
                    offer(other, part.position[item]);
            });
        });
}

Nearest nearest_carcass(const Context& context, const Hunting& herd, const Strips& carrion,
                        Slot slot, const Species& hunter) {
    return nearest_in_sight(context, herd, slot, herd[col::carcass][slot], hunter.sight_m,
                            [&](const Box& box, const auto& offer) {
                                const Span strips = carrion.strips_in(box);
                                for (std::size_t strip = strips.begin; strip < strips.end;
                                     ++strip) {
                                    const Span near = carrion.items_in(strip, box);
                                    for (std::size_t i = near.begin; i < near.end; ++i)
                                        offer(carrion.slots[i], carrion.position[i]);
                                }
                            });
}

}  // namespace

void look_for_prey(const Context& context, const Hunting& herd, const Cohort& cohort,
                   const Neighbours& neighbours) {
    const Species& hunter = context.conditions.species[cohort.species];
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        if (herd[col::alive][slot] == 0) continue;
        herd[col::prey][slot] = nearest_prey(context, herd, neighbours.crowd, slot, hunter).id;
        const Nearest carcass = nearest_carcass(context, herd, neighbours.carrion, slot, hunter);
        herd[col::carcass][slot] = carcass.id;
        const bool at_carcass =
            carcass.slot != no_slot &&
            carcass.distance_m2 < square(herd[col::radius_m][slot] +
                                         herd[col::radius_m][carcass.slot] + mouth_reach_m);
        herd[col::food_at_mouth][slot] = at_carcass ? 1 : 0;
    }
}

}  // namespace skittish
