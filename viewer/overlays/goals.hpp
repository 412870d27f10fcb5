#pragma once

#include "viewer/scene/sketch.hpp"
#include "viewer/view_settings.hpp"

namespace skittish::viewer {

struct WorldView;

/// The fold, the ring and the beacons; what keepers are doing; and the inspected animal's route.
void draw_goals(Sketch& sketch, const WorldView& world_view, const ViewSettings& view_settings);

}  // namespace skittish::viewer
