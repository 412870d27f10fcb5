#pragma once

#include <cstdint>

#include "figure/land/scent.hpp"

/// The overlays' colours, most from Okabe and Ito's set for colour-blind readers. They stand out
/// from grass by brightness as well as by hue.
namespace skittish::viewer::palette {

inline constexpr std::uint32_t orange = 0xE69F00;
inline constexpr std::uint32_t sky_blue = 0x56B4E9;
inline constexpr std::uint32_t blue = 0x0072B2;
inline constexpr std::uint32_t yellow = 0xF0E442;
inline constexpr std::uint32_t purple = 0xCC79A7;
inline constexpr std::uint32_t vermilion = 0xD55E00;
inline constexpr std::uint32_t pink = 0xFFB0EE;  ///< a tint of a frightened animal's coat
inline constexpr std::uint32_t white = 0xFFFFFF;
inline constexpr std::uint32_t ink = 0x10181C;

inline constexpr auto scents = figure::land::scent_colours;

inline constexpr std::uint32_t cohesion = sky_blue;
inline constexpr std::uint32_t alignment = white;
inline constexpr std::uint32_t separation = purple;
inline constexpr std::uint32_t escape = yellow;

inline constexpr std::uint32_t quiet_zone = white;
inline constexpr std::uint32_t breached_zone = yellow;
inline constexpr std::uint32_t blind_spot = ink;
inline constexpr std::uint32_t prey_trail = white;
inline constexpr std::uint32_t predator_trail = ink;
inline constexpr std::uint32_t predator = orange;  ///< on the map, the plot and the markers
inline constexpr std::uint32_t wind = 0xCFEAFA;

}  // namespace skittish::viewer::palette
