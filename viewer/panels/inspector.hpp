#pragma once

#include "viewer/panels/brain_history.hpp"

namespace skittish::viewer {

struct WorldView;

float inspector_width(float picture_width);
/// What one animal is doing, and why, down the right of the picture.
Box show_inspector(const WorldView& world_view, AnimalId id, const BrainHistory& history);

}  // namespace skittish::viewer
