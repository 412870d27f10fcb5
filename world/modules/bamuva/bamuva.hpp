#pragma once

#include <vector>

#include "common/bag.hpp"
#include "common/maths/vec.hpp"

namespace skittish {

/// The scenario's <beacon>s, in Model::modules. A brain knows each by its number, from 1.
struct Beacons {
    std::vector<Vec2> places;
};

inline std::span<const Vec2> beacons_in(const Bag& modules) {
    const auto* const beacons = modules.find<Beacons>();
    return beacons != nullptr ? beacons->places : std::span<const Vec2>();
}

}  // namespace skittish
