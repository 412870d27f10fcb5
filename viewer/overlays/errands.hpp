#pragma once

#include "viewer/choices.hpp"
#include "viewer/scene/sketch.hpp"

namespace skittish::viewer {

struct Sight;

/// The fold, the ring and the beacons; what keepers are doing; and the inspected animal's route.
void draw_errands(Sketch& sketch, const Sight& sight, const Choices& choices);

}  // namespace skittish::viewer
