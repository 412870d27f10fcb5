#pragma once

#include <glm/geometric.hpp>

#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

#include "common/maths/vec.hpp"
#include "figure/figure.hpp"

/// What the land looks like, for the viewer, the replay page and glTF alike.
namespace skittish::figure::land {

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;

inline glm::vec3 raised(Vec2 point, float z) { return {point.x, point.y, z}; }
inline Vec2 in_plan(glm::vec3 point) { return {point.x, point.y}; }
inline Vec2 left_of(Vec2 way) { return {-way.y, way.x}; }
inline Vec2 direction(float radians) { return {std::cos(radians), std::sin(radians)}; }

/// From 0xRRGGBB.
inline Colour rgb(std::uint32_t code) {
    return Colour(code >> 16U & 0xFFU, code >> 8U & 0xFFU, code & 0xFFU) / 255.0F;
}
template <class Value>
Value mixed(const Value& a, const Value& b, float share) {
    return a * (1 - share) + b * share;
}
inline float smoothstep(float low, float high, float x) {
    const float t = std::clamp((x - low) / (high - low), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

/// Triangles, anticlockwise from outside, in some library's vectors. An unlit material may give
/// `normals` a meaning of its own.
template <class Vector, class Paint>
struct Triangles {
    std::vector<Vector> positions;
    std::vector<Vector> normals;
    std::vector<Paint> colours;
    std::vector<std::uint32_t> corners;

    std::uint32_t vertex(const Vector& position, const Vector& normal, const Paint& colour) {
        positions.push_back(position);
        normals.push_back(normal);
        colours.push_back(colour);
        return static_cast<std::uint32_t>(positions.size() - 1);
    }
    void quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        corners.insert(corners.end(), {a, b, c, a, c, d});
    }
    /// Joins the last `columns` · `rows` vertices, which were added row by row.
    void grid(std::size_t columns, std::size_t rows) {
        const std::size_t first = positions.size() - columns * rows;
        const auto stride = static_cast<std::uint32_t>(columns);
        for (std::size_t row = 0; row + 1 < rows; ++row) {
            for (std::size_t column = 0; column + 1 < columns; ++column) {
                const auto at = static_cast<std::uint32_t>(first + row * columns + column);
                quad(at, at + 1, at + stride + 1, at + stride);
            }
        }
    }
};

/// Some part of the land, in the world's coordinates.
struct Surface : Triangles<glm::vec3, Colour> {
    /// Adds a flat-shaded convex polygon, unless it has no area.
    void facet(std::initializer_list<glm::vec3> outline, const Colour& colour);
    void add(const Surface& other);
};

}  // namespace skittish::figure::land
