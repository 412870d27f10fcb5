#pragma once

#include <span>

#include "common/vocabulary.hpp"
#include "figure/page/numbers.hpp"

namespace skittish::figure::page {

/// One of the numbers that a reel has for each animal.
struct Channel {
    std::string name;
    double unit = 1;
};

/// Some animals at one moment, with a row of numbers for each.
struct Still {
    double time_s = 0;
    std::vector<AnimalId> ids;        ///< rising
    std::vector<std::int32_t> units;  ///< row by row

    /// `values` has one for each of `channels`, and may have more.
    void add(AnimalId id, std::span<const Channel> channels, std::span<const double> values);
    [[nodiscard]] std::size_t weight() const { return units.size() + ids.size() + 16; }
};

/// Regroups stills into tracks, as web/reel.js reads them. A track is one animal's rows in
/// consecutive stills, so its numbers change slowly and pack well.
Json packed_reel(std::span<const Channel> channels, std::span<const Still* const> stills);

}  // namespace skittish::figure::page
