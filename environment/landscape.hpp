#pragma once

#include <optional>
#include <vector>

#include "environment/barriers.hpp"
#include "environment/terrain.hpp"

namespace skittish {

/// Where dogs take a flock. It is only a place: it has no fence of its own.
struct Fold {
    Vec2 centre;
    float radius_m = 5;
};

/// The part of the environment that never changes.
struct Landscape {
    Box field;
    bool fenced = true;
    Terrain terrain;
    Barriers barriers;
    std::vector<Barrier> ponds;  ///< those of the barriers that are water
    std::optional<Fold> fold;
};

}  // namespace skittish
