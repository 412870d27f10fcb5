#pragma once

#include "body/herd.hpp"

/// The game of Bian and Liu, "A Model of Chasing Behavior for Two Virtual Humans": where a scenario
/// has a ring, whoever chases or flees does so round it.
namespace skittish {

/// The gap to the nearest rival along the ring, the rival's speed, and the clock.
void watch_ring(const Context& context, Herd& herd);
/// Replaces the velocity that each player wants.
void keep_to_ring(const Context& context, Herd& herd, const Cohort& cohort, const Species& species);

}  // namespace skittish
