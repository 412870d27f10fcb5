#pragma once

#include "figure/page/meshes.hpp"
#include "figure/page/motion.hpp"

namespace skittish::figure::page {

/// Each species' name and figure: its meshes, and a cycle of poses for each move and speed that
/// `motion` has. The Animator makes the poses, so the page has no gaits of its own.
Json packed_species(const Model& scenario, const FigureSet& figure_set, const Motion& motion,
                    MeshPacker& meshes);

}  // namespace skittish::figure::page
