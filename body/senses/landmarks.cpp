#include "body/senses/landmarks.hpp"

#include <limits>
#include <tuple>

namespace skittish {
namespace {

std::optional<Vec2> place_at(const Looking& herd, Slot slot) {
    if (slot == no_slot) return std::nullopt;
    return herd[col::position][slot];
}

std::optional<Vec2> centre_of_flockmates(const Context& context, const Looking& herd,
                                         const Strips& flock, Slot slot, float radius_m) {
    const Vec2 eye = herd[col::position][slot];
    const Box in_range = Box::around(eye).grown(radius_m);
    const Span strips = flock.strips_in(in_range);
    // Whole numbers add up alike in any order.
    constexpr float units_per_m = 0x1p20F;
    std::int64_t east = 0;
    std::int64_t north = 0;
    float count = 0;
    for (std::size_t strip = strips.begin; strip < strips.end; ++strip) {
        const Span near = flock.items_in(strip, in_range);
        for (std::size_t i = near.begin; i < near.end; ++i) {
            const Vec2 offset = flock.position[i] - eye;
            if (flock.slots[i] == slot || herd[col::alive][flock.slots[i]] == 0 ||
                length_squared(offset) >= square(radius_m) ||
                context.land.barriers.hides(eye, flock.position[i]))
                continue;
            east += static_cast<std::int64_t>(offset.x * units_per_m);
            north += static_cast<std::int64_t>(offset.y * units_per_m);
            ++count;
        }
    }
    if (count == 0) return std::nullopt;
    return eye +
           Vec2{static_cast<float>(east), static_cast<float>(north)} * (1 / (units_per_m * count));
}

}  // namespace

std::optional<Vec2> place_of_prey(const Looking& herd, Slot slot) {
    return place_at(herd, herd.slot_of(herd[col::prey][slot]));
}

std::optional<Vec2> place_of_carcass(const Looking& herd, Slot slot) {
    return place_at(herd, herd.slot_of(herd[col::carcass][slot]));
}

// The flight zone says whether a predator is sensed at all, and this says which.
std::optional<Vec2> place_of_predator(const Context& context, const Looking& herd,
                                      const Census& census, Slot slot) {
    if (herd[col::flight_zone][slot] <= 0) return std::nullopt;
    const Species& species = context.conditions.species[herd[col::species][slot]];
    const Vec2 eye = herd[col::position][slot];
    const bool glances_back = herd[col::running][slot] > 0;
    const float radius_m = herd.own(species.flight_zone.radius_m, slot);
    const float blind_cosine =
        blind_cosine_of(herd.own(species.flight_zone.blind_spot_degrees, slot));
    std::tuple nearest(true, std::numeric_limits<float>::infinity(), no_animal);
    for (std::size_t hunter = 0; hunter < census.living.size(); ++hunter) {
        if (!context.conditions.species[hunter].hunts(species)) continue;
        for (const Slot other : census.living[hunter]) {
            const Vec2 threat = herd[col::position][other];
            const float distance_m = length(eye - threat);
            const bool behind = !glances_back && dot(eye - threat, herd[col::heading][slot]) >
                                                     blind_cosine * distance_m;
            if (distance_m > radius_m + Crowd::rounding_m) continue;
            const std::tuple rank(behind, distance_m, herd.id(other));
            if (rank < nearest && !context.hides(eye, threat)) nearest = rank;
        }
    }
    return place_at(herd, herd.slot_of(std::get<AnimalId>(nearest)));
}

std::optional<Vec2> place_of_water(const Context& context, const Looking& herd, Slot slot) {
    if (herd[col::water_known][slot] <= 0 || context.land.water_count() == 0) return std::nullopt;
    const Barrier& water = context.land.water(static_cast<std::size_t>(herd[col::pond][slot]));
    const Vec2 place = water.nearest(herd[col::position][slot]);
    return place + unit(herd[col::position][slot] - place) * water.radius_m;
}

std::optional<Vec2> place_of_barrier(const Context& context, const Looking& herd, Slot slot) {
    constexpr float farthest_m = 20;
    const float sight_m =
        herd.own(context.conditions.species[herd[col::species][slot]].sight_m, slot);
    return context.land.barriers.nearest_to(herd[col::position][slot],
                                            std::min(sight_m, farthest_m));
}

std::optional<Vec2> place_of_flock(const Context& context, const Looking& herd,
                                   const Neighbours& neighbours, Slot slot) {
    const Species& species = context.conditions.species[herd[col::species][slot]];
    const Strips& flock = neighbours.flocks[herd[col::species][slot]].strips;
    const auto near =
        centre_of_flockmates(context, herd, flock, slot, herd.own(species.flocking.radius_m, slot));
    return near ? near
                : centre_of_flockmates(context, herd, flock, slot,
                                       Light(context, species).dims(species.sight_m, herd, slot));
}

}  // namespace skittish
