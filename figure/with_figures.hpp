#pragma once

#include <memory>

#include "common/os/process.hpp"
#include "world/model.hpp"

namespace skittish::figure {

/// Checks the user's own figures in a scenario that was loaded from the disk, and adds the files
/// that they name to its recipe, so that a recording or a viewer can draw them. Throws InputError.
std::shared_ptr<const Model> with_figures(std::shared_ptr<const Model> scenario);

/// Adds the textures of the user's models, and the materials of its scenery, to the recipe of a
/// scenario that may be recorded or watched. A model that cannot be read adds nothing: that is
/// reported when it is drawn, and must not stop a run that nobody looks at.
std::shared_ptr<const Model> with_textures(
    std::shared_ptr<const Model> scenario,
    const std::filesystem::path& programs = program_folder());

}  // namespace skittish::figure
