#pragma once

#include <cstdint>
#include <numbers>
#include <osg/Vec3f>
#include <osg/Vec4f>
#include <vector>

#include "common/maths/vec.hpp"

namespace skittish::viewer {

using Vec3 = osg::Vec3f;
using Colour = osg::Vec4f;

inline Vec3 raised(Vec2 point, float z) { return {point.x, point.y, z}; }
inline Vec2 in_plan(const Vec3& point) { return {point.x(), point.y()}; }
inline Vec2 left_of(Vec2 way) { return {-way.y, way.x}; }
inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;
inline Vec2 direction(float radians) { return {std::cos(radians), std::sin(radians)}; }
inline Vec3 unit(Vec3 way) {
    way.normalize();
    return way;
}

/// From 0xRRGGBB.
inline Colour rgb(std::uint32_t code, float alpha = 1) {
    const auto channel = [&](unsigned shift) {
        return static_cast<float>(code >> shift & 0xFFU) / 255;
    };
    return {channel(16), channel(8), channel(0), alpha};
}
inline Colour faded(Colour colour, float by) {
    colour.a() *= by;
    return colour;
}
template <class Value>
Value mixed(const Value& a, const Value& b, float share) {
    return a * (1 - share) + b * share;
}
inline float smoothstep(float low, float high, float x) {
    const float t = std::clamp((x - low) / (high - low), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

/// Triangles, anticlockwise from outside. Unlit materials give `normals` a meaning of their own.
struct Mesh {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Colour> colours;
    std::vector<std::uint32_t> corners;

    std::uint32_t vertex(const Vec3& position, const Vec3& normal, const Colour& colour) {
        positions.push_back(position);
        normals.push_back(normal);
        colours.push_back(colour);
        return static_cast<std::uint32_t>(positions.size() - 1);
    }
    void quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        corners.insert(corners.end(), {a, b, c, a, c, d});
    }
    /// Joins the last `columns` · `rows` vertices, which were added row by row.
    void grid(std::size_t columns, std::size_t rows);

    /// A flat-shaded convex polygon.
    void facet(std::initializer_list<Vec3> outline, const Colour& colour);
};

}  // namespace skittish::viewer
