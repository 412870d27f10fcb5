#pragma once

#include "common/bytes.hpp"
#include "common/recipe.hpp"

namespace skittish {

/// The compressed form in which viewers and workers are sent a recipe.
Bytes encode(const Recipe& recipe);
/// Throws Malformed.
Recipe decode_recipe(ByteView bytes);

}  // namespace skittish
