#pragma once

#include "environment/maps/area.hpp"
#include "environment/terrain.hpp"

namespace skittish {

/// The outlines of the ground that rises by more than `steepest` metres in a metre. They follow
/// the sides of squares half as wide as the terrain's cells.
std::vector<Edge> outline_cliffs(const Terrain& terrain, const Box& field, float steepest);

}  // namespace skittish
