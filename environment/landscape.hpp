#pragma once

#include <vector>

#include "environment/barriers.hpp"
#include "environment/terrain.hpp"

namespace skittish {

/// The part of the environment that never changes.
struct Landscape {
    Box field;
    bool fenced = true;
    Terrain terrain;
    Barriers barriers;
    std::vector<Barrier> ponds;  ///< those of the barriers that are water
};

}  // namespace skittish
