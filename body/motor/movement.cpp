#include "body/motor/motor.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/motor/movement.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

/// Ground steeper than this, 50°, cannot be climbed, and is fallen down.
constexpr float steepest = 1.2F;

/// Follows the ground or falls toward it, by Delgado-Mata's eq. 5.13. False at a cliff face.
bool follow_ground(const Terrain& terrain, const Moving& herd, Slot slot, Vec2 step, float dt_s) {
    const float before_m = herd[col::z][slot];
    const float stride_m = steepest * length(step) + 1e-3F;
    float ground_m = terrain.height_at(herd[col::position][slot] + step);
    const bool passable = ground_m - before_m <= stride_m;
    if (!passable) ground_m = terrain.height_at(herd[col::position][slot]);

    if (herd[col::falling][slot] == 0 && before_m - ground_m <= stride_m) {
        herd[col::z][slot] = ground_m;
        herd[col::vz][slot] = (ground_m - before_m) / dt_s;
        return passable;
    }
    const float height_m = before_m + (herd[col::vz][slot] - 0.5F * gravity_m_per_s2 * dt_s) * dt_s;
    const bool landed = height_m <= ground_m;
    herd[col::falling][slot] = landed ? 0 : 1;
    herd[col::z][slot] = landed ? ground_m : height_m;
    herd[col::vz][slot] = landed ? 0 : herd[col::vz][slot] - gravity_m_per_s2 * dt_s;
    return passable;
}

/// Cuts one animal's step to what barriers and slopes allow.
void pick_way(const Context& context, const Moving& herd, Slot slot) {
    const Landscape& land = context.land;
    const Vec2 position = herd[col::position][slot];
    const float radius_m = herd[col::radius_m][slot];
    Vec2 step = herd[col::step][slot];
    // Only ever shortened here, so that what resolve_contacts promised still holds.
    if (land.barriers.any_near(position, 2 * radius_m + std::abs(step.x) + std::abs(step.y)))
        step = step * land.barriers.allowed_share(position, step, radius_m);
    const bool level = land.terrain.flat() && herd[col::falling][slot] == 0;
    if (!level && !follow_ground(land.terrain, herd, slot, step, context.dt_s())) {
        step = {};
        herd[col::detour].set(slot, rotated(herd[col::heading][slot], {-0.6F, 0.8F}));
        herd[col::detour_left_s][slot] = 1;
    }
    herd[col::step].set(slot, step);
}

void move_cohort(const Context& context, const Moving& herd, const Cohort& cohort) {
    const Mask sloping = first_lanes(context.land.terrain.flat() ? 0 : lane_count);
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real2 position = at.load(herd[col::position]);
        const Real2 wanted = at.load(herd[col::step]);
        const Real reach_m = 2.0F * at.load(herd[col::radius_m]) + abs(wanted.x) + abs(wanted.y);
        const Mask hindered = may_be_near(context.land.barriers, position, reach_m) | sloping |
                              (at.load_bytes(herd[col::falling].data()) > 0.0F);
        for (const Slot slot : at.where(hindered)) pick_way(context, herd, slot);
        const Real2 step = at.load(herd[col::step]);
        at.store(position + step, herd[col::position]);
        at.store(step * (1 / context.dt_s()), herd[col::velocity]);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(move_cohort);

void take_steps(const Context& context, const Moving& herd, const Cohort& cohort) {
    SKITTISH_KERNEL(context.simd, move_cohort)(context, herd, cohort);
}

}  // namespace skittish
#endif
