#pragma once

#include <span>

#include "body/herd.hpp"

/// The senses. Each reads the bodies as they were at the start of the tick, and writes only the
/// percepts and surroundings of the animal that is sensing.
namespace skittish {

/// Sorts the living by place. Every other sense needs this first.
void index_neighbours(const Context& context, Herd& herd);

/// Companions, and the vectors of cohesion, spacing and alignment.
void see_flockmates(const Context& context, Herd& herd);
/// For an animal with few companions, the way to those farther off.
void look_for_flock(const Context& context, Herd& herd);
/// Crowding, and the vector of separation, from bodies of any species.
void feel_crowd(const Context& context, Herd& herd);
/// The flight zone, and the vector of escape.
void watch_for_predators(const Context& context, Herd& herd);
/// For a predator, the nearest prey and the nearest carcass in sight.
void look_for_prey(const Context& context, Herd& herd);
/// For a herder, the flock in sight: its centre, its farthest stray, and whether it is in the fold.
void eye_flock(const Context& context, Herd& herd);
/// The three pheromones.
void sniff(const Context& context, std::span<const Cloud> clouds, Herd& herd);
/// Food and water, by nose and mouth, and the heat.
void sense_ground(const Context& context, const Grass& grass, Herd& herd);
/// What the body itself is doing.
void feel_self(const Context& context, Herd& herd);

/// A mouth reaches this far beyond the body.
inline constexpr float mouth_reach_m = 0.6F;

}  // namespace skittish
