// Grazing, ruminating, wandering and fleeing fill nearly all of a herd's time, so a vector of
// animals does those at once. Only a change of state, or another action, takes an animal alone.

#include "body/motor/grazing.hpp"
#include "body/motor/motor.hpp"
#include "body/motor/noise.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/motor/routine.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

void begin_grazing_state(const Context& context, const Acting& herd, const Species& species,
                         Slot slot) {
    const std::array<float, 4> chance =
        draw(context.seed, Purpose::grazing, herd.id(slot), context.tick);
    Posture state = next_grazing_state(herd[col::posture][slot], chance[0]);
    // Klinokinesis: the less the grass is worth, the sooner the animal moves on.
    const bool bare = herd[col::food_at_mouth][slot] <= chance[2];
    if (bare && state == Posture::lowering_head) state = Posture::walking;
    if (bare && state == Posture::eating) state = Posture::raising_head;
    herd[col::posture][slot] = state;
    herd[col::posture_left_s][slot] +=
        herd.own(species.grazing.dwell_s.at(index(state)), slot) * (0.5F + chance[1]);
}

/// Wandering is a walk whose curve changes every few seconds.
void begin_leg(const Context& context, const Acting& herd, Slot slot) {
    constexpr float sharpest_per_s = 0.5F;
    constexpr float mean_leg_s = 3;
    const std::array<float, 4> chance =
        draw(context.seed, Purpose::wandering, herd.id(slot), context.tick);
    herd[col::turn_per_s][slot] = sharpest_per_s * either_way(chance[0]);
    herd[col::posture_left_s][slot] += mean_leg_s * (0.5F + chance[1]);
}

/// What each lane's action comes to.
struct Routine {
    Mask swept = first_lanes(0);  ///< it moves only as its flockmates and its fear move it
    Mask grazing = first_lanes(0);
    Mask ruminating = first_lanes(0);
    Mask wandering = first_lanes(0);

    HWY_INLINE Routine(const Context& context, Real action) {
        const bool is_dry = context.land.ponds.empty() && context.land.shores.banks().empty();
        const Mask seeking = is(action, Action::drink) & first_lanes(is_dry ? lane_count : 0);
        const Mask free = first_lanes(context.rules().grazing ? lane_count : 0);
        grazing = is(action, Action::graze);
        ruminating = is(action, Action::ruminate);
        wandering = is(action, Action::wander) | seeking;
        swept = is(action, Action::flee) | ((grazing | ruminating | wandering) & !free);
        grazing = grazing & free;
        ruminating = ruminating & free;
        wandering = wandering & free;
    }
};

/// Counts down each stay, and begins the next where one is over.
void keep_time(const Context& context, const Acting& herd, const Cohort& cohort,
               const Species& species) {
    Shortlist due;
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Routine routine(context, at.load_bytes(herd[col::action].data()));
        const Mask timed = routine.grazing | routine.wandering;
        const Real posture = at.load_bytes(herd[col::posture].data());
        const Mask cut_short =
            routine.grazing &
            ((posture > code_of(last_grazing_state)) |
             (is(posture, Posture::eating) & (at.load(herd[col::food_at_mouth]) <= 0.0F)));
        const Real left_s =
            only(!cut_short, at.load(herd[col::posture_left_s]) - only(timed, context.dt_s()));
        at.store(left_s, herd[col::posture_left_s]);
        due.add(at, timed & (left_s <= 0.0F));
    }
    for (const Slot slot : due.slots()) {
        if (herd[col::action][slot] == Action::graze) {
            begin_grazing_state(context, herd, species, slot);
        } else {
            begin_leg(context, herd, slot);
        }
    }
}

/// As gait_of.
HWY_INLINE Real gaits(const Acting& herd, const Lanes& at) {
    const Real2 velocity = at.load(herd[col::velocity]);
    return select(at.load(herd[col::running]) > 0.0F, code_of(Posture::running),
                  select(dot(velocity, velocity) > square(slowest_walk_m_per_s),
                         code_of(Posture::walking), code_of(Posture::standing)));
}

/// Returns the lanes that are left to do.
HWY_INLINE Mask perform_routine(const Context& context, const Acting& herd, const Species& species,
                                Real turn_per_s, const Lanes& at) {
    const Real action = at.load_bytes(herd[col::action].data());
    const auto [swept, grazing, ruminating, wandering] = Routine(context, action);

    Real posture = at.load_bytes(herd[col::posture].data());
    posture = select(wandering, code_of(Posture::walking), posture);
    posture = select(ruminating, code_of(Posture::lying), posture);
    posture = select(swept, gaits(herd, at), posture);
    at.store_bytes(posture, herd[col::posture].data());

    const Mask stepping = grazing & is(posture, Posture::walking);
    const Real speed = only(stepping, own(herd, species.grazing.step_m_per_s, at)) +
                       only(wandering, own(herd, species.motion.walk_m_per_s, at));
    const Real turn = only(is(posture, Posture::turning_left), turn_per_s) -
                      only(is(posture, Posture::turning_right), turn_per_s);
    at.store(select(wandering, at.load(herd[col::turn_per_s]), only(grazing, turn)),
             herd[col::turn_per_s]);
    at.store(only(stepping | wandering,
                  at.load(herd[col::heading]) * (speed * at.load(herd[col::pace]))),
             herd[col::wanted_velocity]);
    at.store_bytes(only(stepping | wandering | swept, 1.0F), herd[col::sociable].data());
    at.store(Urge::anywhere_m, herd[col::range_m]);

    if (species.jostle.m_per_s.weight.most() > 0) {
        for (const Slot slot : at.where(is(action, Action::flee))) {
            herd[col::wanted_velocity].set(
                slot, noise_of(context, herd.id(slot), herd.own(species.jostle.time_s, slot)) *
                          species.jostle.m_per_s.scaled(herd, slot));
        }
    }
    return !(grazing | ruminating | wandering | swept | is(action, Action::dead));
}

void perform_cohort(const Context& context, const Acting& herd, const Cohort& cohort,
                    const Species& species, const Journeys& journeys) {
    keep_time(context, herd, cohort, species);
    const Derived turn_per_s(species.grazing.turn_degrees_per_s, [](float degrees_per_s) {
        return static_cast<float>(portable::radians(degrees_per_s));
    });
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Mask left = perform_routine(context, herd, species, turn_per_s(herd, at), at);
        for (const Slot slot : at.where(left))
            follow_urge(herd, slot, perform_action(context, herd, journeys, slot));
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(perform_cohort);

void perform_actions(const Context& context, const Acting& herd, const Cohort& cohort,
                     const Journeys& journeys) {
    SKITTISH_KERNEL(context.simd, perform_cohort)(
        context, herd, cohort, context.conditions.species[cohort.species], journeys);
}

}  // namespace skittish
#endif
