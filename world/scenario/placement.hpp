#pragma once

#include <functional>
#include <vector>

#include "world/model.hpp"

namespace skittish {

/// Told how many animals have been placed, every half million.
using SetupProgress = std::function<void(AnimalId placed, AnimalId all)>;

/// Where each animal starts, by id. A herd is scattered from the seed, clear of barriers and of
/// other animals, and spills over its area if that is too small. Single animals that are given one
/// spot are scattered round it likewise.
std::vector<Vec2> starting_places(const Model& model, std::uint64_t seed,
                                  const SetupProgress& progress = {});

/// Where a scripted animal is. It waits at its first waypoint, and stays at its last.
Vec2 place_on_path(const std::vector<Waypoint>& path, double time_s);

}  // namespace skittish
