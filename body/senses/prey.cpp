#include "body/senses/senses.hpp"

namespace skittish {
namespace {

/// The nearest animal in sight so far. Of two as near, the lower id.
struct Nearest {
    const Barriers* barriers;
    const Hunting* herd;
    Vec2 eye;
    float distance_m2;
    AnimalId id = no_animal;
    Slot slot = no_slot;

    [[nodiscard]] Box box() const { return Box::around(eye).grown(std::sqrt(distance_m2)); }

    void search_strip(const Strips& strips, std::size_t strip, const auto& counts) {
        const Span near = strips.items_in(strip, box());
        for (std::size_t i = near.begin; i < near.end; ++i) {
            const float other_m2 = length_squared(strips.position[i] - eye);
            if (other_m2 > distance_m2 ||
                (other_m2 == distance_m2 && herd->id(strips.slots[i]) > id))
                continue;
            if (!counts(strips.slots[i]) || barriers->hides(eye, strips.position[i])) continue;
            distance_m2 = other_m2;
            slot = strips.slots[i];
            id = herd->id(slot);
        }
    }

    /// Among those for whom `counts(slot)` holds. Outward from the eye, so that a near find shrinks
    /// the rest of the search.
    void search(const Strips& strips, const auto& counts) {
        if (strips.size() == 0) return;
        const std::size_t middle = strips.strips_in(Box::around(eye)).begin;
        for (std::size_t strip = middle; strip < strips.strips_in(box()).end; ++strip)
            search_strip(strips, strip, counts);
        for (std::size_t strip = middle; strip > strips.strips_in(box()).begin; --strip)
            search_strip(strips, strip - 1, counts);
    }
};

/// Fliers are out of reach. It is most likely to be about as far as it was, so that is tried first.
Nearest nearest_prey(const Context& context, const Hunting& herd, const Neighbours& neighbours,
                     Slot slot, const Species& hunter) {
    const std::vector<Species>& species = context.conditions.species;
    const auto is_prey = [&](Slot other) {
        return herd[col::alive][other] != 0 && herd[col::posture][other] != Posture::flying &&
               hunter.hunts(species[herd[col::species][other]]);
    };
    const auto within = [&](float range_m) {
        return Nearest{&context.land.barriers, &herd, herd[col::position][slot],
                       square(std::min(range_m, hunter.sight_m))};
    };
    constexpr float close_m = 4;  // within which the crowd's finer strips are quicker
    const Slot last = herd.slot_of(herd[col::prey][slot]);
    const float likely_m =
        last == no_slot ? hunter.sight_m
                        : length(herd[col::position][last] - herd[col::position][slot]) + 0.01F;
    Nearest prey = within(likely_m);
    if (likely_m < close_m) prey.search(neighbours.crowd, is_prey);
    for (const float range_m : {std::max(likely_m, close_m), hunter.sight_m}) {
        if (prey.id != no_animal) break;
        prey = within(range_m);
        for (std::size_t other = 0; other < species.size(); ++other) {
            if (hunter.hunts(species[other])) prey.search(neighbours.flocks[other].strips, is_prey);
        }
    }
    return prey;
}

void look_around(const Context& context, const Hunting& herd, const Neighbours& neighbours,
                 Slot slot) {
    const Species& hunter = context.conditions.species[herd[col::species][slot]];
    const Nearest prey = nearest_prey(context, herd, neighbours, slot, hunter);
    Nearest carcass{&context.land.barriers, &herd, prey.eye, square(hunter.sight_m)};
    carcass.search(neighbours.carrion, [](Slot /*any*/) { return true; });
    herd[col::prey][slot] = prey.id;
    herd[col::carcass][slot] = carcass.id;
    const bool at_carcass =
        carcass.slot != no_slot &&
        carcass.distance_m2 <
            square(herd[col::radius_m][slot] + herd[col::radius_m][carcass.slot] + mouth_reach_m);
    herd[col::food_at_mouth][slot] = at_carcass ? 1 : 0;
}

}  // namespace

void look_for_prey(const Context& context, const Hunting& herd, const Census& census,
                   const Neighbours& neighbours) {
    std::vector<Slot> hunters;
    for (const Cohort& cohort : census.cohorts) {
        if (context.conditions.species[cohort.species].diet != Diet::meat ||
            cohort.mover == Mover::script)
            continue;
        for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
            if (herd[col::alive][slot] != 0) hunters.push_back(slot);
        }
    }
    context.threads.for_ranges(
        hunters.size(), herd.size(), [&](std::size_t begin, std::size_t end) {
            for (const Slot slot : std::span(hunters).subspan(begin, end - begin))
                look_around(context, herd, neighbours, slot);
        });
}

}  // namespace skittish
