#pragma once

#include <numbers>

#include "common/maths/vec.hpp"

/// Elementary functions that give the same bits on every machine, which the C library's do not.
/// They use only operations that IEEE 754 rounds exactly, and are good to about 1e-15.
namespace skittish::portable {

inline constexpr double pi = std::numbers::pi;

double exp(double x);
/// For x > 0.
double log(double x);
double sin(double radians);
double cos(double radians);
double atan2(double y, double x);

constexpr double radians(double degrees) { return degrees * (pi / 180); }
constexpr double degrees(double radians) { return radians * (180 / pi); }

/// The unit vector at an angle anticlockwise from east.
Vec2 direction(double radians);

/// The share of a quantity left after `elapsed_s` of decay with time constant `tau_s`.
inline float decay(double elapsed_s, double tau_s) {
    return tau_s > 0 ? static_cast<float>(exp(-elapsed_s / tau_s)) : 0.0F;
}

}  // namespace skittish::portable
