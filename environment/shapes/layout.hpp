#pragma once

#include <array>
#include <cstdint>

#include "environment/shapes/polygon.hpp"

namespace skittish::shapes {

/// Where the places are put before they repel each other.
enum class Seeding : std::uint8_t {
    centre,   ///< round the centroid, which suits curves
    corners,  ///< round the corners, and one stays in each sharp one
};
inline constexpr auto seeding_names = std::to_array<std::string_view>({"centre", "corners"});

/// Dadova's C, eq. 4: the radius of a disc with one place's share of the area.
float share_radius_m(double area_m2, std::size_t count);

/// Spreads `count` places evenly over `polygon`, in time that grows as `count` does. Each
/// `variant` gives another spread. Throws InputError, which names no place, for a mere sliver.
std::vector<Vec2> lay_out(const Polygon& polygon, std::size_t count, Seeding seeding,
                          std::uint64_t seed, std::uint32_t variant);

/// The least distance between two of `places`, or `most_m` if that is less.
float least_spacing_m(std::span<const Vec2> places, float most_m);

}  // namespace skittish::shapes
