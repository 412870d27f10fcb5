#pragma once

#include "world/model.hpp"

namespace skittish {

/// The animals with a brain that these names stand for, in order. A name is a species, an id, a
/// range such as "3-7", or "all". Throws InputError for one that stands for none.
std::vector<AnimalId> animals_named(const Model& model, std::span<const std::string> names);

}  // namespace skittish
