#pragma once

#include <string>

#include "figure/land/countryside.hpp"
#include "figure/mesh.hpp"
#include "world/model.hpp"

namespace skittish::figure::glb {

struct LandPart {
    std::string name;
    Mesh mesh;
    bool is_water = false;
};

/// The field's ground, and whichever it has of water, rocks, walls, fences, gates and trees. A gate
/// stands as it does at the start.
std::vector<LandPart> land_parts(const Model& scenario, const land::Countryside& ground);

}  // namespace skittish::figure::glb
