#include "body/motor/motor.hpp"
#include "common/maths/portable.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/motor/avoidance.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

constexpr float look_ahead_s = 0.8F;
constexpr float least_look_m = 0.6F;
/// Long enough to get out of a corner before the wish to run into it counts again.
constexpr float detour_s = 2.5F;
constexpr std::size_t bearings = 24;

/// Turns of 15°, -15°, 30°, -30°, ... 180°.
const std::array<Vec2, bearings - 1>& turns() {
    static const auto all = [] {
        std::array<Vec2, bearings - 1> made{};
        for (std::size_t i = 0; i < made.size(); ++i) {
            const std::size_t steps = i / 2 + 1;
            const double angle = 2 * portable::pi * static_cast<double>(steps) / bearings;
            made.at(i) = portable::direction(i % 2 == 0 ? angle : -angle);
        }
        return made;
    }();
    return all;
}

/// The clear way that is most like `wish`. The heading counts too, so that the choice is steady.
Vec2 clear_way(const Barriers& barriers, Vec2 position, float radius_m, Vec2 wish, Vec2 heading,
               float look_m) {
    Vec2 best;
    float best_score = -10;
    for (const Vec2 turn : turns()) {
        const Vec2 way = rotated(wish, turn);
        const float score = turn.x + 0.5F * dot(way, heading);
        if (score > best_score && barriers.is_clear(position, way * look_m, radius_m)) {
            best = way;
            best_score = score;
        }
    }
    return best;
}

void swerve(const Context& context, const Avoiding& herd, Slot slot) {
    const Barriers& barriers = context.land.barriers;
    const Vec2 wanted = herd[col::wanted_velocity][slot];
    const float speed = skittish::length(wanted);
    const Vec2 position = herd[col::position][slot];
    const float radius_m = herd[col::radius_m][slot];
    float look_m = std::min(least_look_m + look_ahead_s * speed, herd[col::range_m][slot]);
    if (herd[col::action][slot] == Action::steer) return;
    const bool detouring = herd[col::detour_left_s][slot] > 0;
    if (!detouring && !barriers.any_near(position, look_m + 2 * radius_m)) return;

    herd[col::detour_left_s][slot] =
        std::max(herd[col::detour_left_s][slot] - context.dt_s(), 0.0F);
    if (speed < 1e-3F) return;
    const Vec2 wish = detouring ? herd[col::detour][slot] : unit(wanted);
    Vec2 way = wish;
    if (!barriers.is_clear(position, wish * look_m, radius_m)) {
        // In a tight place no way is clear for long, so look less far.
        way = {};
        for (int tries = 0; tries < 6 && way == Vec2{}; ++tries) {
            way = clear_way(barriers, position, radius_m, wish, herd[col::heading][slot], look_m);
            look_m /= 2;
        }
    }
    if (way != Vec2{} && (detouring || dot(way, wish) < -0.2F)) {
        herd[col::detour].set(slot, unit(way));
        if (!detouring) herd[col::detour_left_s][slot] = detour_s;
    }
    if (detouring || way != wish) herd[col::wanted_velocity].set(slot, way * speed);
}

void avoid_in_cohort(const Context& context, const Avoiding& herd, const Cohort& cohort) {
    Shortlist near_barriers;
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real2 wanted = at.load(herd[col::wanted_velocity]);
        const Real reach_m = least_look_m + look_ahead_s * (abs(wanted.x) + abs(wanted.y)) +
                             2.0F * at.load(herd[col::radius_m]);
        const Mask wary =
            may_be_near(context.land.barriers, at.load(herd[col::position]), reach_m) |
            (at.load(herd[col::detour_left_s]) > 0.0F);
        near_barriers.add(at, wary);
    }
    for (const Slot slot : near_barriers.slots()) swerve(context, herd, slot);
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(avoid_in_cohort);

void avoid_barriers(const Context& context, const Avoiding& herd, const Cohort& cohort) {
    SKITTISH_KERNEL(context.simd, avoid_in_cohort)(context, herd, cohort);
}

}  // namespace skittish
#endif
