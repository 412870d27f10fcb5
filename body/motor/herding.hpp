#pragma once

#include "body/herd.hpp"

/// How a dog works a flock, after Strömbom et al., "Solving the shepherding problem" (2014). Each
/// gives the velocity that the dog wants, which is 0 if it sees no flock.
namespace skittish {

/// Gets behind the farthest stray, so that running from the dog takes it back to the others.
Vec2 collecting_velocity(const Context& context, const Herd& herd, AnimalId dog);
/// Keeps the flock between itself and the fold.
Vec2 driving_velocity(const Context& context, const Herd& herd, AnimalId dog);

}  // namespace skittish
