#pragma once

#include <numbers>

#include "body/context.hpp"
#include "common/maths/random.hpp"

namespace skittish {

/// Smooth noise of unit variance in each direction: random values `time_s` apart, blended so that
/// their variance is kept. It needs no state, and is the same at any tick rate.
inline Vec2 noise_of(const Context& context, AnimalId id, float time_s) {
    const auto at_knot = [&](double knot) {
        const std::array<float, 4> chance =
            draw(context.seed, Purpose::jostle, id, static_cast<std::uint32_t>(knot));
        return Vec2{chance[0] - chance[1], chance[2] - chance[3]} * std::sqrt(6.0F);
    };
    // Animals are out of step, or they would all change their minds at once.
    const double knots = context.time_s() / time_s + id * std::numbers::phi;
    const auto along = static_cast<float>(knots - std::floor(knots));
    return (at_knot(knots) * (1 - along) + at_knot(knots + 1) * along) *
           (1 / std::sqrt(square(1 - along) + square(along)));
}

}  // namespace skittish
