#pragma once

#include "world/world.hpp"

namespace skittish::viewer {

struct Sight;

/// Part of the inspector: an animal's strength, health and errand, and whom it remembers.
void show_condition(const Sight& sight, const World& world, AnimalId id, float width);

}  // namespace skittish::viewer
