#pragma once

#include <map>

#include "figure/land/countryside.hpp"
#include "figure/mesh.hpp"
#include "figure/skeleton.hpp"
#include "world/model.hpp"

namespace skittish::figure::land {

/// The mesh of each of a scenario's <scenery> models, by Scenery::model. Throws InputError if one
/// is broken. Without skittish-mesh there are none, and a warning.
std::map<std::string, Mesh> scenery_meshes(const Model& scenario);
/// From a model's own frame, once it is scaled, to the world's.
Transform placement_of(const Scenery& scenery, const Countryside& ground);

}  // namespace skittish::figure::land
