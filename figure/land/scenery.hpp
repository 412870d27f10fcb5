#pragma once

#include <map>

#include "figure/land/countryside.hpp"
#include "figure/mesh.hpp"
#include "figure/skeleton.hpp"
#include "world/model.hpp"

namespace skittish::figure::land {

/// The mesh of one of a scenario's <scenery> models, from the files that the scenario keeps. Throws
/// InputError if the model is broken.
Mesh mesh_of(const Model& scenario, const Scenery& scenery);
/// Each model's mesh, by Scenery::model. Without skittish-mesh there are none, and a warning.
std::map<std::string, Mesh> scenery_meshes(const Model& scenario);
/// From a model's own frame, once it is scaled, to the world's.
Transform placement_of(const Scenery& scenery, const Countryside& ground);

}  // namespace skittish::figure::land
