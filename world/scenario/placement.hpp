#pragma once

#include <vector>

#include "world/scenario/scenario.hpp"

namespace skittish {

/// Where each animal starts, by id. A herd is scattered from the seed, clear of barriers and of
/// other animals, and spills over its area if that is too small.
std::vector<Vec2> starting_places(const Scenario& scenario);

/// Where a scripted animal is. It waits at its first waypoint, and stays at its last.
Vec2 place_on_path(const std::vector<Waypoint>& path, double time_s);

}  // namespace skittish
