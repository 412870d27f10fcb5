#pragma once

#include "viewer/panels/chronicle.hpp"

namespace skittish::viewer {

struct Sight;

float inspector_width(float picture_width);
/// What one animal is doing, and why, down the right of the picture.
void show_inspector(const Sight& sight, AnimalId id, const Chronicle& chronicle);

}  // namespace skittish::viewer
