#pragma once

#include <glm/vec4.hpp>

#include <array>

#include "common/maths/random.hpp"
#include "figure/land/surface.hpp"

/// Randomness for looks alone. It depends on the place, so a field looks the same to every viewer.
namespace skittish::figure::land {

/// Four numbers in [0, 1).
inline std::array<float, 4> dice(int a, int b, std::uint64_t throw_number = 0) {
    return draw(throw_number, Purpose::terrain, static_cast<std::uint32_t>(a),
                static_cast<std::uint32_t>(b));
}
inline std::array<float, 4> dice(Vec2 place, std::uint64_t throw_number = 0) {
    return dice(floor_to_int(place.x * 64), floor_to_int(place.y * 64), throw_number);
}

/// Four channels of value noise on a unit lattice. It repeats after `period`, a power of two.
inline glm::vec4 noise(Vec2 point, int period = 1 << 20) {
    const int column = floor_to_int(point.x);
    const int row = floor_to_int(point.y);
    const auto at = [&](int east, int north) {
        const auto [r, g, b, a] =
            dice((column + east) & (period - 1), (row + north) & (period - 1));
        return glm::vec4(r, g, b, a);
    };
    const float u = smoothstep(0, 1, point.x - static_cast<float>(column));
    const float v = smoothstep(0, 1, point.y - static_cast<float>(row));
    return mixed(mixed(at(0, 0), at(1, 0), u), mixed(at(0, 1), at(1, 1), u), v);
}

}  // namespace skittish::figure::land
