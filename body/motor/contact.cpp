#include "body/motor/motor.hpp"

#ifndef SKITTISH_CONTACT_TYPES
#define SKITTISH_CONTACT_TYPES
namespace skittish {
namespace {

/// Kept between bodies, so that rounding never brings them together.
constexpr float skin_m = 0.004F;

/// A body that another might step into.
struct Obstacle {
    AnimalId id;
    Vec2 normal;
    float room_m;
};

Obstacle obstacle_at(const Stepping& herd, Slot slot, const Crowd::Part& part, std::size_t item) {
    const Vec2 towards = part.position[item] - herd[col::position][slot];
    const float distance_m = length(towards);
    const float gap_m = distance_m - herd[col::radius_m][slot] - part.radius_m[item] - skin_m;
    return {herd.id(part.slots[item]), towards * (1 / distance_m),
            0.25F * (gap_m + std::abs(gap_m))};
}

// Each of two bodies may close half of the gap between them, so neither needs to know the other's
// step and they still cannot overlap. A step first slides round what is in its way. Sliding can aim
// it at something else, so it is then shortened until it fits everything.
Vec2 fitted(Vec2 step, std::span<Obstacle> obstacles) {
    std::ranges::sort(obstacles, {}, &Obstacle::id);
    for (const auto& [id, normal, room_m] : obstacles) {
        const float excess_m = dot(step, normal) - room_m;
        step = step - normal * (0.5F * (excess_m + std::abs(excess_m)));
    }
    float share = 1;
    for (const auto& [id, normal, room_m] : obstacles) {
        // The margin forgives the rounding of a step that slid exactly along this body.
        const float closing_m = dot(step, normal);
        if (closing_m > room_m + 1e-6F) share = std::min(share, room_m / closing_m);
    }
    return step * share;
}

/// For a step so long that the animal's own row may not have all that is in its way.
void search_rows(const Stepping& herd, const Crowd& crowd, Slot slot, float reach_m, float widest_m,
                 std::vector<Obstacle>& obstacles) {
    const Vec2 here = herd[col::position][slot];
    crowd.for_each_in(
        Box::around(here).grown(reach_m + widest_m + Crowd::rounding_m),
        [&](const Crowd::Part& part, std::size_t item) {
            const float distance_m2 = length_squared(part.position[item] - here);
            if (distance_m2 > 0 && distance_m2 < square(reach_m + part.radius_m[item]))
                obstacles.push_back(obstacle_at(herd, slot, part, item));
        });
}

}  // namespace
}  // namespace skittish
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/motor/contact.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

/// Finds the same as search_rows, a vector at a time, outward from the animal in its own row.
HWY_INLINE void search_own_row(const Stepping& herd, const Crowd& crowd, Slot slot, float reach_m,
                               float widest_m, std::vector<Obstacle>& obstacles) {
    const Vec2 here = herd[col::position][slot];
    const Crowd::Part& part = crowd.part_at(here.y);
    const std::size_t own = herd[col::crowd_item][slot];
    const float window_m = reach_m + widest_m + part.disorder_m;
    for (const bool eastward : {false, true}) {
        for (std::size_t passed = 0;; passed += lane_count) {
            const std::size_t first = eastward ? own + 1 + passed : own - passed - lane_count;
            const Real2 towards =
                Real2{load_all(&part.position.x[first]), load_all(&part.position.y[first])} -
                everywhere(here);
            const Real distance_m2 = dot(towards, towards);
            const Real touching_m = reach_m + load_all(&part.radius_m[first]);
            for (const std::size_t item :
                 Lanes(first, first + lane_count)
                     .where((distance_m2 > 0.0F) & (distance_m2 < touching_m * touching_m)))
                obstacles.push_back(obstacle_at(herd, slot, part, item));
            if (any(abs(towards.x) > window_m)) break;
        }
    }
}

void resolve_cohort(const Context& context, const Stepping& herd, const Cohort& cohort,
                    const Crowd& crowd) {
    const float widest_m = context.reach.widest_m;
    Shortlist at_risk;
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real needs_m = 2.0F * length(at.load(herd[col::step])) + skin_m;
        at_risk.add(at, (needs_m > at.load(herd[col::clearance_m])) & (needs_m > skin_m));
    }
    thread_local std::vector<Obstacle> obstacles;
    for (const Slot slot : at_risk.slots()) {
        if (herd[col::alive][slot] == 0) continue;
        const float reach_m =
            2 * skittish::length(herd[col::step][slot]) + skin_m + herd[col::radius_m][slot];
        obstacles.clear();
        if (reach_m + widest_m <= context.reach.crowd_m()) {
            search_own_row(herd, crowd, slot, reach_m, widest_m, obstacles);
        } else {
            search_rows(herd, crowd, slot, reach_m, widest_m, obstacles);
        }
        herd[col::step].set(slot, fitted(herd[col::step][slot], obstacles));
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(resolve_cohort);

void resolve_contacts(const Context& context, const Stepping& herd, const Cohort& cohort,
                      const Neighbours& neighbours) {
    SKITTISH_KERNEL(context.simd, resolve_cohort)(context, herd, cohort, neighbours.crowd);
}

}  // namespace skittish
#endif
