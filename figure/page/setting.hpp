#pragma once

#include "figure/land/props.hpp"
#include "figure/page/meshes.hpp"
#include "figure/page/motion.hpp"

namespace skittish::figure::page {

struct Setting {
    Json packed;
    bool has_every_prop = true;
};

/// All that never moves: the ground, water, props and scenery. If the props would take much of
/// `most_bytes`, those farthest from the animals are left out.
Setting setting_of(const Model& scenario, const land::Countryside& ground, const land::Props& props,
                   const Motion& motion, std::size_t most_bytes, MeshPacker& meshes);

}  // namespace skittish::figure::page
