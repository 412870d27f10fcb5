#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <type_traits>
#include <vector>

#include "common/maths/column.hpp"
#include "common/maths/span.hpp"

namespace skittish {

/// A point or a direction on the ground plan: x east, y north.
struct Vec2 {
    float x = 0;
    float y = 0;

    friend bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr float square(float x) { return x * x; }
constexpr float length_squared(Vec2 a) { return dot(a, a); }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }

/// `a` turned anticlockwise by the angle of the unit vector `turn`.
constexpr Vec2 rotated(Vec2 a, Vec2 turn) {
    return {a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

/// The unit vector along `a`, or `otherwise` if `a` is too short to have a direction.
inline Vec2 unit(Vec2 a, Vec2 otherwise = {}) {
    const float size = length(a);
    return size > 1e-12F ? Vec2{a.x / size, a.y / size} : otherwise;
}

/// Many Vec2 that are stored elsewhere. `Number` is float, or const float.
template <class Number>
struct Vec2Span {
    std::span<Number> x;
    std::span<Number> y;

    Vec2 operator[](std::size_t i) const { return {x[i], y[i]}; }
    void set(std::size_t i, Vec2 value) const
        requires(!std::is_const_v<Number>)
    {
        x[i] = value.x;
        y[i] = value.y;
    }
    // NOLINTNEXTLINE(*-explicit-constructor): as std::span does
    operator Vec2Span<const float>() const
        requires(!std::is_const_v<Number>)
    {
        return {x, y};
    }
};

/// Many Vec2, laid out for vector loads.
struct Vec2Column {
    Column x;
    Column y;

    Vec2 operator[](std::size_t i) const { return {x[i], y[i]}; }
    void set(std::size_t i, Vec2 value) {
        x[i] = value.x;
        y[i] = value.y;
    }
    // NOLINTBEGIN(*-explicit-constructor): as a vector becomes a span
    operator Vec2Span<const float>() const { return {x, y}; }
    operator Vec2Span<float>() { return {x, y}; }
    // NOLINTEND(*-explicit-constructor)
    void resize(std::size_t size) {
        x.resize(size);
        y.resize(size);
    }
};

/// An upright rectangle, edges included.
struct Box {
    Vec2 low;
    Vec2 high;

    static constexpr Box around(Vec2 a, Vec2 b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }
    static constexpr Box around(Vec2 point) { return {point, point}; }

    [[nodiscard]] constexpr Box grown(float margin) const {
        return {low - Vec2{margin, margin}, high + Vec2{margin, margin}};
    }
    [[nodiscard]] constexpr Box joined(const Box& other) const {
        return {around(low, other.low).low, around(high, other.high).high};
    }
    [[nodiscard]] constexpr bool contains(Vec2 p) const {
        return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y;
    }
    [[nodiscard]] constexpr bool meets(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
    [[nodiscard]] constexpr Vec2 nearest(Vec2 p) const {
        return {std::max(low.x, std::min(p.x, high.x)), std::max(low.y, std::min(p.y, high.y))};
    }
    [[nodiscard]] constexpr Vec2 size() const { return high - low; }
    [[nodiscard]] constexpr Belt belt() const { return {low.y, high.y}; }
};

/// floor(x), for an x that fits.
constexpr int floor_to_int(float x) {
    const int towards_zero = static_cast<int>(x);
    return towards_zero - (x < static_cast<float>(towards_zero) ? 1 : 0);
}

}  // namespace skittish
