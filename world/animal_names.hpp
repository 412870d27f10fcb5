#pragma once

#include "world/world.hpp"

namespace skittish {

/// The animals that `names` stand for, in order of id: each is a species, an id, a range such as
/// "3-7", or "all". Throws InputError if one stands for no animal with a brain.
std::vector<AnimalId> animals_named(const World& world, std::span<const std::string> names);

}  // namespace skittish
