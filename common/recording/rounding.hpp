#pragma once

#include <cstdint>
#include <vector>

#include "common/maths/vec.hpp"

/// The whole numbers that a frame holds.
namespace skittish {

std::vector<std::int32_t> thousandths(std::span<const float> column);
/// Anticlockwise from east, from 0 to 35,999.
std::vector<std::int32_t> hundredths_of_degrees(Vec2Span<const float> directions);

}  // namespace skittish
