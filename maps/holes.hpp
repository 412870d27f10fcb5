#pragma once

#include "environment/maps/cut.hpp"

/// The cells of a cut that have no value, which are NaN.
namespace skittish::maps {

/// A hole is small if it has no more cells than this, so a cut reads as many beyond the field.
inline constexpr int hole_margin_cells = 25;

/// Gives every cell a height, and says so if the field needed any. Throws InputError, which says
/// where they are, unless the holes in the field are small and cover under a tenth of it.
void fill_holes(Raster& heights, const Site& site, Vec2 size_m, std::vector<std::string>& warnings);

void warn_of_gaps(const Raster& worths, const Site& site, Vec2 size_m,
                  std::vector<std::string>& warnings);

}  // namespace skittish::maps
