#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

#include "common/maths/vec.hpp"

/// Elementary functions that give the same bits on every machine, which the C library's do not.
/// They use only operations that IEEE 754 rounds exactly, and are good to about 1e-15.
namespace skittish::portable {

inline constexpr double pi = std::numbers::pi;

double exp(double x);
/// To 2e-7, with x held to ±700. It is several times as quick, for what is done to every puff.
inline double rough_exp(double x) {
    x = std::min(std::max(x, -700.0), 700.0);
    // Adding 1.5 · 2^52 rounds to a whole number, which is left in the low bits.
    constexpr double rounder = 0x1.8p52 + 1023;
    const double shifted = x * std::numbers::log2e + rounder;
    const double r = x - (shifted - rounder) * std::numbers::ln2;
    const double r2 = r * r;
    const double tail = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720);
    return ((1 + r) + r2 * ((0.5 + r * (1.0 / 6)) + r2 * tail)) *
           std::bit_cast<double>(std::bit_cast<std::uint64_t>(shifted) << 52U);
}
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
    return tau_s > 0 ? static_cast<float>(rough_exp(-elapsed_s / tau_s)) : 0.0F;
}

}  // namespace skittish::portable
