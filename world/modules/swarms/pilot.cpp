// Law's section 4.1.3, and the change that each mood makes to it in 4.1.4.
#include "world/modules/swarms/pilot.hpp"

#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"

namespace skittish::flight {
namespace {

/// Law's rules are per frame, and she gives no frame rate.
constexpr float laws_frames_per_s = 30;

}  // namespace

/// Calls `visit(other, its offset)` for the others in range, in an order that their places fix.
/// Where a strip has over 256 nearby, an even sample of them stands for all. That bounds the work
/// however tightly a swarm is penned.
void Pilot::each_within(Slot slot, float range_m, const auto& visit) const {
    const Vec3 place = place_of(herd, slot);
    const Box in_range = Box::around(place.plan()).grown(range_m);
    const Span rows = strips.strips_in(in_range);
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
        const Span near = strips.items_in(row, in_range);
        const std::uint32_t stride = (near.size() + 255) / 256;
        if (stride == 0) continue;
        for (std::size_t i = near.begin + herd.id(slot) % stride; i < near.end; i += stride) {
            const Slot other = strips.slots[i];
            const Vec3 offset = raised(strips.position[i], herd[col::z][other]) - place;
            if (other != slot && dot(offset, offset) <= square(range_m)) visit(other, offset);
        }
    }
}

float Pilot::cruise_m_per_s(Slot slot) const {
    return species.motion.walk_m_per_s.usual * herd[col::pace][slot];
}

// The four behaviours, each a unit vector times its weight.
Vec3 Pilot::steering(Slot slot) const {
    using enum Parameter;
    Vec3 avoid;
    Vec3 centre;
    Vec3 match;
    const float avoid_m = blend[avoid_distance] * unit_m;
    each_within(slot, blend[range] * unit_m, [&](Slot other, Vec3 offset) {
        if (dot(offset, offset) < square(avoid_m)) avoid = avoid - offset;
        centre += offset;
        match += velocity_of(herd, other);
    });
    if (!context.rules().flocking) centre = match = {};
    avoid.z *= mixed(1.0F, 0.1F, blend.share(Mood::tired));

    const Vec3 to_leader = leader - place_of(herd, slot);
    const bool left_behind = dashing || length(to_leader) > frightened_leash * unit_m;
    const float keenness = mixed(1.0F, left_behind ? 3.0F : 0.0F, blend.share(Mood::frightened));
    return (unit(avoid) * blend[separation] + unit(to_leader) * (blend[following] * keenness) +
            unit(centre) * blend[centering] + unit(match) * blend[matching]) *
           static_cast<float>(1 / total_weight);
}

/// A vector in the cube ±1 that drifts from one random value to the next. It needs no state, and is
/// the same at any tick rate.
Vec3 Pilot::wobble(Slot slot, double changes_per_s, std::uint32_t stream) const {
    const double changes = context.time_s() * changes_per_s + herd.id(slot) * std::numbers::phi;
    const auto at = [&](double change) {
        const auto chance = draw(context.seed, Purpose::flight, herd.id(slot),
                                 static_cast<std::uint32_t>(change) * 4 + stream);
        return Vec3{either_way(chance[0]), either_way(chance[1]), either_way(chance[2])};
    };
    return mixed(at(changes), at(changes + 1), static_cast<float>(changes - std::floor(changes)));
}

// Law's noise is the old velocity, which is what makes a flier overshoot and circle.
Vec3 Pilot::noise(Slot slot, Vec3 course) const {
    const float dt_s = context.dt_s();
    if (const float confused = blend.share(Mood::confused); confused > 0) {
        course.z *= portable::decay(confused * dt_s * laws_frames_per_s, 1 / std::numbers::ln2);
        // Once it has lost the leader it doubles back, at a distance of its own.
        const Vec2 to_leader = leader.plan() - herd[col::position][slot];
        const float lost_m = (80 + 50 * wobble(slot, 0.5, 1).x) * unit_m / confused;
        if (dot(unit(course.plan()), to_leader) < -lost_m) course = raised(course.plan() * -1, 0);
    }
    return course;
}

// Near the leader, a happy flier bounces off the leader's level like a ball.
float Pilot::bounce(Slot slot, Flier& flier, float climb_m_per_s) const {
    constexpr float near = 175;  // Law's units
    constexpr float hop_s = 1.1F;
    const float spring_m_per_s = 1.5F * cruise_m_per_s(slot);
    flier.hop_m_per_s =
        std::max(flier.hop_m_per_s - 2 * spring_m_per_s / hop_s * context.dt_s(), -spring_m_per_s);
    if (herd[col::z][slot] < leader.z)
        flier.hop_m_per_s = spring_m_per_s * (1 + 0.2F * wobble(slot, 1, 3).x);
    const bool with_leader = length(leader.plan() - herd[col::position][slot]) < near * unit_m;
    if (!with_leader) return climb_m_per_s;
    const float happy = blend.share(Mood::happy);
    flier.course.z *= portable::decay(happy * context.dt_s(), 0.2);
    return mixed(climb_m_per_s, flier.hop_m_per_s, happy);
}

// A tired flier sinks to the floor, follows the leader up to a random height, and sinks again.
Vec3 Pilot::flag(Slot slot, Flier& flier, Vec3 velocity) const {
    const float height_m =
        herd[col::z][slot] - std::max(box.floor_m, ground_m(herd[col::position][slot]));
    if (flier.stamina_m == 0 && height_m < unit_m) {
        flier.stamina_m = (20 + 15 * wobble(slot, 1, 3).y) * unit_m;
    } else if (height_m > flier.stamina_m) {
        flier.stamina_m = 0;
    }
    Vec3 weary = velocity * 0.2F;
    if (flier.stamina_m == 0) weary = raised(weary.plan() * 0.5F, -0.3F * cruise_m_per_s(slot));
    return mixed(velocity, weary, blend.share(Mood::tired));
}

// Law's velocity is VC · (steering + N · old direction). Its direction is kept, as a rate of turn.
// Her speeds span a factor of 700, so the speed here is the species' own times the root of hers.
Vec3 Pilot::swarm(Slot slot, Flier& flier) const {
    const Vec3 turn = steering(slot);
    const Vec3 inertia = noise(slot, flier.course) * blend[Parameter::noise];
    flier.course = unit(inertia + turn * (context.dt_s() * laws_frames_per_s), flier.course);
    const float frightened = blend.share(Mood::frightened);
    const float speed_m_per_s = cruise_m_per_s(slot) *
                                std::sqrt(blend[Parameter::velocity] * length(inertia + turn)) *
                                mixed(1.0F, dashing ? 2.4F : 0.45F, frightened);

    Vec3 way = flier.course;
    if (const float sway = 2 * blend.share(Mood::drunk); sway > 0)
        way += wobble(slot, 1.6, 2) * sway;
    if (const float shake = 2.4F * blend.share(Mood::neurotic) + 0.7F * frightened; shake > 0)
        way += wobble(slot, 9, 0) * shake;
    Vec3 velocity = unit(way) * speed_m_per_s;
    if (blend.share(Mood::happy) > 0) velocity.z = bounce(slot, flier, velocity.z);
    if (blend.share(Mood::tired) > 0) velocity = flag(slot, flier, velocity);
    return velocity;
}

Vec3 Pilot::make_for(Slot slot, Vec3 place) const {
    const Vec3 way = place - place_of(herd, slot);
    const float speed_m_per_s =
        std::min(cruise_m_per_s(slot),
                 length(way) / (0.2F + 2 * species.motion.lag_s.usual + context.dt_s()));
    // It gives way less as it slows, so nothing keeps it from its place.
    Vec3 aside;
    const float berth_m = 4 * herd[col::radius_m][slot];
    each_within(slot, berth_m, [&](Slot /*other*/, Vec3 offset) {
        aside = aside - unit(offset) * (1 - length(offset) / berth_m);
    });
    const Vec3 ahead = unit(way);
    return unit(ahead + (aside - ahead * dot(aside, ahead)) * 3) * speed_m_per_s;
}

}  // namespace skittish::flight
