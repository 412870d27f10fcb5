#pragma once

#include "body/herd.hpp"

/// How bodies carry out their intents, in the order that a tick calls them.
namespace skittish {

/// Turns each action into a posture and a velocity of the animal's own.
void perform_actions(const Context& context, Herd& herd, const Cohort& cohort,
                     const Species& species);
/// Adds the flocking rules, each scaled by emotion.
void steer(const Context& context, Herd& herd, const Cohort& cohort, const Species& species);
/// The terms of that sum for one animal, in metres a second, whether or not its action heeds them.
struct Steering {
    Vec2 cohesion;
    Vec2 alignment;
    Vec2 separation;
    Vec2 escape;
};
Steering steering_of(const Context& context, const Herd& herd, AnimalId id);
/// Turns a velocity that would run into a barrier to one that does not.
void avoid_barriers(const Context& context, Herd& herd, const Cohort& cohort);
/// Turns the body, and brings its velocity toward the plan's. That gives the step.
void accelerate(const Context& context, Herd& herd, const Cohort& cohort, const Species& species);
/// Shortens the step to what the body has the force for, and spends strength on it.
void exert(const Context& context, Herd& herd, const Cohort& cohort, const Species& species);

/// Shortens steps so that no two bodies come to overlap.
void resolve_contacts(Herd& herd);
/// Takes as much of each step as barriers and slopes allow, and lets what is in the air fall.
void move(const Context& context, Herd& herd, const Cohort& cohort);

}  // namespace skittish
