// Grazing, ruminating, wandering and fleeing fill nearly all of a herd's time, so a vector of
// animals does those at once. Only a change of state, or another action, takes an animal alone.
#include "body/motor/actions.hpp"
#include "body/motor/grazing.hpp"
#include "body/motor/motor.hpp"
#include "body/motor/whim.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/motor/routine.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

void begin_grazing_state(const Context& context, Herd& herd, const Species& species, AnimalId id) {
    const std::array<float, 4> chance = draw(context.seed, Purpose::grazing, id, context.tick);
    Posture state = next_grazing_state(herd.bodies.posture[id], chance[0]);
    // Klinokinesis: where there is nothing to eat, the animal moves on.
    const bool bare = herd.sense(Sense::food_at_mouth)[id] <= 0;
    if (bare && state == Posture::lowering_head) state = Posture::walking;
    if (bare && state == Posture::eating) state = Posture::raising_head;
    herd.bodies.posture[id] = state;
    herd.bodies.posture_left_s[id] += species.grazing.dwell_s.at(index(state)) * (0.5F + chance[1]);
}

/// Wandering is a walk whose curve changes every few seconds.
void begin_leg(const Context& context, Bodies& bodies, AnimalId id) {
    constexpr float sharpest_per_s = 0.5F;
    constexpr float mean_leg_s = 3;
    const std::array<float, 4> chance = draw(context.seed, Purpose::wandering, id, context.tick);
    bodies.turn_per_s[id] = sharpest_per_s * either_way(chance[0]);
    bodies.posture_left_s[id] += mean_leg_s * (0.5F + chance[1]);
}

/// Counts down each stay, and begins the next where one is over.
HWY_INLINE void keep_time(const Context& context, Herd& herd, const Species& species,
                          const Lanes& at, Mask grazing, Mask wandering) {
    Bodies& bodies = herd.bodies;
    const Real posture = at.load_bytes(bodies.posture.data());
    const Mask cut_short =
        grazing &
        ((posture > code_of(last_grazing_state)) |
         (is(posture, Posture::eating) & (at.load(herd.sense(Sense::food_at_mouth)) <= 0.0F)));
    const Real left_s = only(
        !cut_short, at.load(bodies.posture_left_s) - only(grazing | wandering, context.dt_s()));
    at.store(left_s, bodies.posture_left_s);
    for (const AnimalId id : at.where(grazing & (left_s <= 0.0F)))
        begin_grazing_state(context, herd, species, id);
    for (const AnimalId id : at.where(wandering & (left_s <= 0.0F))) begin_leg(context, bodies, id);
}

/// As gait_of.
HWY_INLINE Real gaits(const Herd& herd, const Lanes& at) {
    const Real2 velocity = at.load(herd.bodies.velocity);
    return select(at.load(herd.sense(Sense::running)) > 0.0F, code_of(Posture::running),
                  select(dot(velocity, velocity) > square(slowest_walk_m_per_s),
                         code_of(Posture::walking), code_of(Posture::standing)));
}

/// Returns the lanes that are left to do.
HWY_INLINE Mask perform_routine(const Context& context, Herd& herd, const Species& species,
                                const Lanes& at) {
    Bodies& bodies = herd.bodies;
    const Real action = at.load_bytes(herd.action.data());
    const Mask seeking =
        is(action, Action::drink) & first_lanes(context.land.ponds.empty() ? lane_count : 0);
    const Mask at_ease = is(action, Action::graze) | is(action, Action::ruminate) |
                         is(action, Action::wander) | seeking;
    // With grazing off, an animal moves only as its flockmates move it.
    const Mask free = at_ease & first_lanes(context.rules().grazing ? lane_count : 0);
    const Mask swept = is(action, Action::flee) | (at_ease & !free);
    const Mask grazing = free & is(action, Action::graze);
    const Mask wandering = free & (is(action, Action::wander) | seeking);
    keep_time(context, herd, species, at, grazing, wandering);

    Real posture = at.load_bytes(bodies.posture.data());
    posture = select(wandering, code_of(Posture::walking), posture);
    posture = select(free & is(action, Action::ruminate), code_of(Posture::lying), posture);
    posture = select(swept, gaits(herd, at), posture);
    at.store_bytes(posture, bodies.posture.data());

    const Mask stepping = grazing & is(posture, Posture::walking);
    const Real speed =
        only(stepping, species.grazing.step_m_per_s) + only(wandering, species.motion.walk_m_per_s);
    const auto turn_per_s =
        static_cast<float>(portable::radians(species.grazing.turn_degrees_per_s));
    const Real turn = only(is(posture, Posture::turning_left), turn_per_s) -
                      only(is(posture, Posture::turning_right), turn_per_s);
    at.store(select(wandering, at.load(bodies.turn_per_s), only(grazing, turn)), bodies.turn_per_s);
    at.store(only(stepping | wandering, at.load(bodies.heading) * (speed * at.load(bodies.pace))),
             herd.plan.velocity);
    at.store(only(stepping | wandering | swept, 1.0F), herd.plan.sociable);
    at.store(Urge::anywhere_m, herd.plan.range_m);

    if (species.jostle.m_per_s.weight > 0) {
        for (const AnimalId id : at.where(is(action, Action::flee))) {
            herd.plan.velocity.set(id, whim_of(context, id, species.jostle.time_s) *
                                           herd.scaled(species.jostle.m_per_s, id));
        }
    }
    return !(at_ease | swept | is(action, Action::dead));
}

void perform_cohort(const Context& context, Herd& herd, const Cohort& cohort,
                    const Species& species) {
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        for (const AnimalId id : at.where(perform_routine(context, herd, species, at))) {
            const Urge urge = perform_action(context, herd, species, id);
            herd.bodies.posture[id] = urge.posture;
            herd.plan.velocity.set(id, urge.velocity);
            herd.plan.sociable[id] = urge.sociable ? 1 : 0;
            herd.plan.range_m[id] = urge.range_m;
        }
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(perform_cohort);

void perform_actions(const Context& context, Herd& herd, const Cohort& cohort,
                     const Species& species) {
    HWY_DYNAMIC_DISPATCH(perform_cohort)(context, herd, cohort, species);
}

}  // namespace skittish
#endif
