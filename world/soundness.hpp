#pragma once

#include "world/world.hpp"

namespace skittish {

/// These two throw Malformed at a value that no run could have reached.
void check_arrays(const World& world, Tick tick, const Chunk& checkpoint);
void check_restored(const World& world);

}  // namespace skittish
