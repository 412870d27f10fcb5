#include "body/senses/senses.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/senses/prey.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

/// A hunter's search for the nearest animal in sight. Of two as near, it takes the lower id.
struct Search {
    const Context* context;
    const Hunting* herd;
    const Species* hunter;
    Vec2 eye;
    float sight_m;
    float distance_m2 = 0;  ///< of the nearest so far, or else the limit of the search
    AnimalId id = no_animal;

    /// Offers some of these items, a vector at a time.
    HWY_INLINE void among(const Vec2Column& places, const std::vector<Slot>& slots, Span items,
                          bool as_prey) {
        for (std::size_t i = items.begin; i < items.end; i += lane_count) {
            const Lanes at(i, items.end);
            const Real2 offset = at.load(places) - everywhere(eye);
            for (const std::size_t item : at.where(dot(offset, offset) <= distance_m2)) {
                if (!as_prey ||
                    hunter->hunts(context->conditions.species[(*herd)[col::species][slots[item]]]))
                    offer(herd->id(slots[item]), places[item]);
            }
        }
    }

    HWY_INLINE void offer(AnimalId other, Vec2 place) {
        const float other_m2 = length_squared(place - eye);
        if (other_m2 > distance_m2 || (other_m2 == distance_m2 && other >= id) ||
            context->hides(eye, place))
            return;
        distance_m2 = other_m2;
        id = other;
    }
};

/// Fliers are out of reach, and are not in the crowd.
void search_in(const Crowd& crowd, const Box& box, Search& search) {
    crowd.for_each_stretch(box, [&](const Crowd::Part& part, Span items) HWY_ATTR {
        search.among(part.position, part.slots, items, true);
    });
}

void search_in(const Strips& carrion, const Box& box, Search& search) {
    /// It is quicker to look at so few than to search among them.
    constexpr std::uint32_t few = 128;
    const Span strips = carrion.strips_in(box);
    const Span all{carrion.starts[strips.begin], carrion.starts[strips.end]};
    if (all.size() <= few) {
        search.among(carrion.position, carrion.slots, all, false);
        return;
    }
    for (std::size_t strip = strips.begin; strip < strips.end; ++strip)
        search.among(carrion.position, carrion.slots, carrion.items_in(strip, box, lane_count),
                     false);
}

/// The nearest is most likely about as far as it was, so that is tried first, and then ever
/// farther.
template <class Index>
Search nearest_in(const Index& index, Search search, AnimalId before, float first_m) {
    const Slot last = search.herd->slot_of(before);
    float range_m =
        last == no_slot
            ? first_m
            : skittish::length((*search.herd)[col::position][last] - search.eye) + 0.01F;
    while (true) {
        range_m = std::min(range_m, search.sight_m);
        search.distance_m2 = square(range_m);
        search_in(index, Box::around(search.eye).grown(range_m + Crowd::rounding_m), search);
        if (search.id != no_animal || range_m == search.sight_m) return search;
        range_m = std::max(3 * range_m, first_m);
    }
}

void look_round(const Context& context, const Hunting& herd, const Cohort& cohort,
                const Neighbours& neighbours) {
    constexpr float first_m = 4;
    const Species& hunter = context.conditions.species[cohort.species];
    const Light light(context, hunter);
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        if (herd[col::alive][slot] == 0) continue;
        const float sight_m = light.dims(hunter.sight_m, herd, slot);
        const Search start{&context, &herd, &hunter, herd[col::position][slot], sight_m};
        herd[col::prey][slot] =
            nearest_in(neighbours.crowd, start, herd[col::prey][slot], first_m).id;
        const Search carcass =
            nearest_in(neighbours.carrion, start, herd[col::carcass][slot], sight_m);
        herd[col::carcass][slot] = carcass.id;
        const bool at_carcass =
            carcass.id != no_animal &&
            carcass.distance_m2 <
                square(herd[col::radius_m][slot] + herd[col::radius_m][herd.slot_of(carcass.id)] +
                       mouth_reach_m);
        herd[col::food_at_mouth][slot] = at_carcass ? 1 : 0;
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(look_round);

void look_for_prey(const Context& context, const Hunting& herd, const Cohort& cohort,
                   const Neighbours& neighbours) {
    SKITTISH_KERNEL(context.simd, look_round)(context, herd, cohort, neighbours);
}

}  // namespace skittish
#endif
