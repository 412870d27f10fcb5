#pragma once

#include "common/maths/vec.hpp"

namespace skittish::flight {

/// A point or a direction in the air: x east, y north, z up.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    [[nodiscard]] constexpr Vec2 plan() const { return {x, y}; }
    friend bool operator==(Vec3, Vec3) = default;
};

constexpr Vec3 raised(Vec2 plan, float z) { return {plan.x, plan.y, z}; }
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
/// The unit vector along `a`, or `otherwise` if `a` is too short to have a direction.
inline Vec3 unit(Vec3 a, Vec3 otherwise = {}) {
    const float size = length(a);
    return size > 1e-12F ? a * (1 / size) : otherwise;
}

/// `from` at 0, and `to` at 1.
template <class Value>
constexpr Value mixed(Value from, Value to, float share) {
    return from * (1 - share) + to * share;
}

}  // namespace skittish::flight
