#pragma once

#include <cstdint>
#include <vector>

#include "common/bytes.hpp"

/// How a column of a frame is stored. Each difference from the frame before is folded, so that
/// small ones of either sign are small (zigzag), and each of its four bytes goes to a plane of its
/// own. The high planes are then nearly all zero, which compresses well.
namespace skittish {

inline constexpr std::size_t byte_planes = 4;

/// Fills a column's `planes`, from place `first` on, with how `values` differ from `base`. That is
/// as long as they are, or else is empty and counts as 0.
void fill_planes(std::span<std::byte> planes, std::size_t first,
                 std::span<const std::int32_t> values, std::span<const std::int32_t> base);
/// The differences of a column of `count` values. Throws Malformed if there are too few bytes.
std::vector<std::uint32_t> get_planes(ByteReader& in, std::size_t count);

}  // namespace skittish
