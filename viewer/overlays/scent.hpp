#pragma once

#include "figure/land/scent.hpp"
#include "viewer/camera/shot.hpp"

namespace skittish::viewer {

/// The part of `window` that has scent, draped on the ground. A normal holds ScentMap::decades.
Mesh scent_map(const figure::land::Scent& scent, const Ground& ground, const Box& window);
/// The youngest puffs, as balls of mist.
Mesh scent_mist(const figure::land::Scent& scent, const Ground& ground, const Shot& shot);

}  // namespace skittish::viewer
