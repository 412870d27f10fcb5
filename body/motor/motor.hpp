#pragma once

#include "body/motor/errands.hpp"
#include "body/neighbours.hpp"

/// How bodies carry out their intents, in the order that a tick calls them.
namespace skittish {

inline constexpr float gravity_m_per_s2 = 9.80665F;

using Acting =
    View<Travelling, Urged,
         Reads<col::action, col::course, col::emotions, col::heading, col::prey, col::carcass,
               col::food_at_mouth, col::water_at_mouth, col::cohesion, col::lure>,
         Writes<col::posture_left_s, col::turn_per_s>>;
/// Turns each action into a posture and a velocity of the animal's own. An animal whose action is a
/// module's stands, until that module's phase says otherwise.
void perform_actions(const Context& context, const Acting& herd, const Cohort& cohort,
                     const Journeys& journeys);
/// One animal's action, for any but the routine ones that a vector of animals does at once.
Urge perform_action(const Context& context, const Acting& herd, const Journeys& journeys,
                    Slot slot);

using Flocking = View<Reads<col::species, col::emotions, col::cohesion, col::lure, col::spacing,
                            col::alignment, col::separation, col::escape>>;
using Steered =
    View<Flocking, Reads<col::sociable, col::clearance_m, col::action, col::pace, col::alive>,
         Writes<col::wanted_velocity>>;
/// Adds the flocking rules, each scaled by emotion.
void steer(const Context& context, const Steered& herd, const Cohort& cohort);
/// The terms of that sum for one animal, in metres a second, whether or not its action heeds them.
struct Steering {
    Vec2 cohesion;
    Vec2 alignment;
    Vec2 separation;
    Vec2 escape;
};
Steering steering_of(const Context& context, const Flocking& herd, Slot slot);

using Avoiding = View<Reads<col::position, col::heading, col::radius_m, col::range_m, col::action>,
                      Writes<col::wanted_velocity, col::detour, col::detour_left_s>>;
/// Turns a velocity that would run into a barrier to one that does not.
void avoid_barriers(const Context& context, const Avoiding& herd, const Cohort& cohort);

using Accelerating = View<Reads<col::wanted_velocity, col::velocity, col::falling, col::turn_per_s>,
                          Writes<col::heading, col::step>>;
/// Turns the body, and brings its velocity toward the one that it wants. That gives the step.
void accelerate(const Context& context, const Accelerating& herd, const Cohort& cohort);

using Exerting = View<Reads<col::emotions, col::illness, col::velocity, col::falling>,
                      Writes<col::strength, col::step>>;
/// Shortens the step to what the body has the force for, and spends strength on it.
void exert(const Context& context, const Exerting& herd, const Cohort& cohort);

using Stepping =
    View<Reads<col::position, col::radius_m, col::alive, col::clearance_m, col::crowd_item>,
         Writes<col::step>>;
/// Shortens steps so that no two bodies come to overlap.
void resolve_contacts(const Context& context, const Stepping& herd, const Cohort& cohort,
                      const Neighbours& neighbours);

using Moving = View<Reads<col::radius_m, col::heading>,
                    Writes<col::position, col::z, col::velocity, col::vz, col::falling, col::step,
                           col::detour, col::detour_left_s>>;
/// Takes as much of each step as barriers and slopes allow, and lets what is in the air fall.
void take_steps(const Context& context, const Moving& herd, const Cohort& cohort);

}  // namespace skittish
