#pragma once

#include "common/os/output_file.hpp"
#include "figure/glb/animation.hpp"

namespace skittish::figure::glb {

/// Writes the land, the scenery, a skinned mesh for each animal, and one animation of them all.
void write(const Model& scenario, const FigureSet& figure_set,
           std::vector<AnimalAnimation> animations, OutputFile& out);

}  // namespace skittish::figure::glb
