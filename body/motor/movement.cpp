#include "body/motor/motor.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/motor/movement.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

constexpr float gravity_m_per_s2 = 9.80665F;
/// Ground steeper than this, 50°, cannot be climbed, and is fallen down.
constexpr float steepest = 1.2F;

/// Follows the ground or falls toward it, by Delgado-Mata's eq. 5.13. False at a cliff face.
bool follow_ground(const Terrain& terrain, Bodies& bodies, AnimalId id, Vec2 step, float dt_s) {
    const float before_m = bodies.z[id];
    const float stride_m = steepest * length(step) + 1e-3F;
    float ground_m = terrain.height_at(bodies.position[id] + step);
    const bool passable = ground_m - before_m <= stride_m;
    if (!passable) ground_m = terrain.height_at(bodies.position[id]);

    if (bodies.falling[id] == 0 && before_m - ground_m <= stride_m) {
        bodies.z[id] = ground_m;
        bodies.vz[id] = (ground_m - before_m) / dt_s;
        return passable;
    }
    const float height_m = before_m + (bodies.vz[id] - 0.5F * gravity_m_per_s2 * dt_s) * dt_s;
    const bool landed = height_m <= ground_m;
    bodies.falling[id] = landed ? 0 : 1;
    bodies.z[id] = landed ? ground_m : height_m;
    bodies.vz[id] = landed ? 0 : bodies.vz[id] - gravity_m_per_s2 * dt_s;
    return passable;
}

/// Cuts one animal's step to what barriers and slopes allow.
void pick_way(const Context& context, Herd& herd, AnimalId id) {
    const Landscape& land = context.land;
    Bodies& bodies = herd.bodies;
    const Vec2 position = bodies.position[id];
    const float radius_m = bodies.radius_m[id];
    Vec2 step = herd.plan.step[id];
    // Only ever shortened here, so that what resolve_contacts promised still holds.
    if (land.barriers.any_near(position, 2 * radius_m + std::abs(step.x) + std::abs(step.y)))
        step = step * land.barriers.allowed_share(position, step, radius_m);
    const bool level = land.terrain.flat() && bodies.falling[id] == 0;
    if (!level && !follow_ground(land.terrain, bodies, id, step, context.dt_s())) {
        step = {};
        bodies.detour.set(id, rotated(bodies.heading[id], {-0.6F, 0.8F}));
        bodies.detour_left_s[id] = 1;
    }
    herd.plan.step.set(id, step);
}

void move_cohort(const Context& context, Herd& herd, const Cohort& cohort) {
    Bodies& bodies = herd.bodies;
    const Mask sloping = first_lanes(context.land.terrain.flat() ? 0 : lane_count);
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real2 position = at.load(bodies.position);
        const Real2 wanted = at.load(herd.plan.step);
        const Real reach_m = 2.0F * at.load(bodies.radius_m) + abs(wanted.x) + abs(wanted.y);
        const Mask hindered = may_be_near(context.land.barriers, position, reach_m) | sloping |
                              (at.load_bytes(bodies.falling.data()) > 0.0F);
        for (const AnimalId id : at.where(hindered)) pick_way(context, herd, id);
        const Real2 step = at.load(herd.plan.step);
        at.store(position + step, bodies.position);
        at.store(step * (1 / context.dt_s()), bodies.velocity);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(move_cohort);

void move(const Context& context, Herd& herd, const Cohort& cohort) {
    HWY_DYNAMIC_DISPATCH(move_cohort)(context, herd, cohort);
}

}  // namespace skittish
#endif
