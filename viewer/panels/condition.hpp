#pragma once

#include "world/world.hpp"

namespace skittish::viewer {

struct WorldView;

/// Part of the inspector: an animal's strength, health and errand, and whom it remembers.
void show_condition(const WorldView& world_view, const World& world, AnimalId id, float width);

}  // namespace skittish::viewer
