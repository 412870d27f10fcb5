#pragma once

#include <span>
#include <string>
#include <vector>

#include "environment/shapes/polygon.hpp"

namespace skittish::test {

/// A square, a five-pointed star and an L, each 30 to 40 m across, as a <formation> takes them.
const std::vector<std::string>& trial_outlines();

/// The coefficient of variation of the points' Voronoi cells' areas, each clipped to `polygon`.
double voronoi_variation(const shapes::Polygon& polygon, std::span<const Vec2> points);

}  // namespace skittish::test
