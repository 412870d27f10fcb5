#pragma once

#include "world/world.hpp"

namespace skittish {

/// World::restore, for a checkpoint from a file or from the wire. Throws Malformed if it holds a
/// value that no run could have reached, and the world must then be thrown away.
void restore_checked(World& world, const Checkpoint& checkpoint, std::span<const Input> earlier);

}  // namespace skittish
