#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/maths/vec.hpp"

namespace skittish::shapes {

/// Gives each of `starts` one of as many `ends`, by its index, so that no two of the straight paths
/// cross, unless three points are in one line. It takes time n log n.
std::vector<std::uint32_t> match_without_crossing(std::span<const Vec2> starts,
                                                  std::span<const Vec2> ends);

}  // namespace skittish::shapes
