#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace skittish {

/// The indices from `begin` up to `end`.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] std::uint32_t size() const { return end - begin; }
    [[nodiscard]] bool contains(std::size_t i) const { return i >= begin && i < end; }
    /// The part that lies from `low` up to `high`.
    [[nodiscard]] Span within(std::size_t low, std::size_t high) const {
        const auto held = [&](std::size_t i) {
            return static_cast<std::uint32_t>(std::clamp(i, low, high));
        };
        return {held(begin), held(end)};
    }
};

/// The ground between two east-west lines.
struct Belt {
    float south_m = 0;
    float north_m = 0;

    [[nodiscard]] bool contains(float y) const { return y >= south_m && y < north_m; }
    /// Whether any point of it is within `reach_m` of `other`.
    [[nodiscard]] bool is_near(const Belt& other, float reach_m) const {
        return south_m <= other.north_m + reach_m && other.south_m <= north_m + reach_m;
    }
};

}  // namespace skittish
