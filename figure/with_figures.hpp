#pragma once

#include <memory>

#include "world/model.hpp"

namespace skittish::figure {

/// Checks the user's own figures in a scenario that was loaded from the disk, and adds the files
/// that they name to its recipe, so that a recording or a viewer can draw them. Throws InputError.
std::shared_ptr<const Model> with_figures(std::shared_ptr<const Model> scenario);

}  // namespace skittish::figure
