#pragma once

#include "figure/land/countryside.hpp"

namespace skittish::figure::land {

/// The colour of deep water, as 0xRRGGBB.
inline constexpr std::uint32_t water_colour = 0x2E5F73;

/// Ponds, lakes and streams, with their muddy banks. The x of a normal is the distance from the
/// water's edge in metres, which is negative on the bank.
Surface water_on(const Countryside& ground);
/// The same, cut off at the water's edge, for a format that cannot fade a bank.
Surface without_banks(const Surface& water);

}  // namespace skittish::figure::land
