#pragma once

#include <functional>
#include <vector>

#include "world/model.hpp"

namespace skittish {

/// Told how many animals have been placed, every half million.
using SetupProgress = std::function<void(AnimalId placed, AnimalId all)>;

/// One of `count` shares of a scenario's animals.
struct Share {
    std::size_t number = 0;
    std::size_t count = 1;
};

struct StartingPlaces {
    std::vector<AnimalId> ids;  ///< rising
    std::vector<Vec2> places;
};

/// Where the animals of one share start, which is the same however many shares there are. A herd is
/// scattered from the seed, clear of barriers and of other animals, and spills over its area if
/// that is too small. A round herd keeps to its centre's side of the fences, if there is room.
/// Single animals that are given one spot are scattered round it likewise. Fliers are in no share,
/// since a module places them.
StartingPlaces starting_places(const Model& model, std::uint64_t seed, Share share = {},
                               const SetupProgress& progress = {});

/// Where a scripted animal is. It waits at its first waypoint, and stays at its last.
Vec2 place_on_path(const std::vector<Waypoint>& path, double time_s);

}  // namespace skittish
