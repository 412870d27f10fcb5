// The senses of Delgado-Mata's BAMUVA creatures (thesis section 5.1): distance, and beacons.
#include "body/motor/whim.hpp"
#include "body/senses/senses.hpp"
#include "common/maths/portable.hpp"

namespace skittish {
namespace {

/// 1 if the body is stopped at once along `path`, and 0 if it can go all the way. A whisker is as
/// wide as the body, so no post slips between two.
float whisker_level(const Barriers& barriers, Vec2 from, Vec2 path, float radius_m) {
    if (barriers.is_clear(from, path, radius_m)) return 0;
    float free = 0;
    float step = 0.5F;
    for (int halving = 0; halving < 7; ++halving) {
        if (barriers.is_clear(from, path * (free + step), radius_m)) free += step;
        step /= 2;
    }
    return 1 - free;
}

}  // namespace

void feel_ahead(const Context& context, Herd& herd, std::span<const AnimalId> animals) {
    for (const AnimalId id : animals) {
        const auto& whiskers = context.conditions.species[herd.species[id]].whiskers;
        const Vec2 aside = portable::direction(portable::radians(whiskers.angle_degrees));
        for (const auto& [sense, turn] : {std::pair{Sense::whisker_left, aside},
                                          {Sense::whisker_ahead, {1, 0}},
                                          {Sense::whisker_right, {aside.x, -aside.y}}}) {
            herd.sense(sense)[id] =
                whisker_level(context.land.barriers, herd.bodies.position[id],
                              rotated(herd.bodies.heading[id], turn) * whiskers.range_m,
                              herd.bodies.radius_m[id]);
        }
    }
}

void sense_beacon(const Context& context, Herd& herd, std::span<const AnimalId> animals) {
    const std::vector<Vec2>& beacons = context.land.beacons;
    for (const AnimalId id : animals) {
        float& near = herd.sense(Sense::beacon_near)[id] = 0;
        float& bearing = herd.sense(Sense::beacon_bearing)[id] = 0;
        const float number = herd.wish(Wish::focus)[id];
        const bool exists = number >= 1 && number <= static_cast<float>(beacons.size());
        if (!exists) continue;
        const Vec2 offset =
            beacons[static_cast<std::size_t>(number) - 1] - herd.bodies.position[id];
        const Vec2 heading = herd.bodies.heading[id];
        near = 1 / (1 + length(offset));
        bearing = static_cast<float>(portable::atan2(cross(heading, offset), dot(heading, offset)) /
                                     portable::pi);
    }
}

void feel_whim(const Context& context, Herd& herd, std::span<const AnimalId> animals) {
    for (const AnimalId id : animals) {
        const float time_s = context.conditions.species[herd.species[id]].jostle.time_s;
        herd.sense(Sense::whim)[id] = std::clamp(whim_of(context, id, time_s).x / 2, -1.0F, 1.0F);
    }
}

}  // namespace skittish
