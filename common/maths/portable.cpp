#include "common/maths/portable.hpp"

#include <array>
#include <cmath>
#include <cstdint>

namespace skittish::portable {
namespace {

/// Horner's rule, with the constant term first.
template <std::size_t N>
double polynomial(const std::array<double, N>& terms, double x) {
    double sum = 0;
    for (std::size_t i = N; i-- > 0;) sum = sum * x + terms[i];
    return sum;
}

/// 1/first!, 1/(first + stride)!, 1/(first + 2 stride)!, ...
template <std::size_t N>
consteval std::array<double, N> inverse_factorials(int first, int stride) {
    std::array<double, N> terms{};
    double factorial = 1;
    int n = 1;
    for (double& term : terms) {
        for (; n <= first; ++n) factorial *= n;
        term = 1 / factorial;
        first += stride;
    }
    return terms;
}

/// 1, 1/3, 1/5, ...: the series of both atanh and atan.
constexpr auto inverse_odds = [] {
    std::array<double, 12> terms{};
    for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = 1 / static_cast<double>(2 * i + 1);
    return terms;
}();

/// sin(x + quarters · π/2)
double shifted_sine(double x, std::int64_t quarters) {
    // π/2 in two parts, so that the first product is exact.
    constexpr double half_pi_head = 0x1.921fb544p0;
    constexpr double half_pi_tail = 0x1.0b4611a626331p-34;
    constexpr auto sine = inverse_factorials<9>(1, 2);
    constexpr auto cosine = inverse_factorials<9>(0, 2);
    const double whole = std::floor(x * (2 / pi) + 0.5);
    const double r = x - whole * half_pi_head - whole * half_pi_tail;
    const auto quadrant =
        static_cast<std::uint64_t>(static_cast<std::int64_t>(whole) + quarters) % 4;
    const double value =
        quadrant % 2 == 0 ? r * polynomial(sine, -r * r) : polynomial(cosine, -r * r);
    return quadrant < 2 ? value : -value;
}

/// For x in [0, 1].
double arctangent(double x) {
    // Halving the angle twice brings x below 0.2, where the series is quick.
    x /= 1 + std::sqrt(1 + x * x);
    x /= 1 + std::sqrt(1 + x * x);
    return 4 * x * polynomial(inverse_odds, -x * x);
}

}  // namespace

double exp(double x) {
    constexpr double ln2_head = 0x1.62e42feep-1;
    constexpr double ln2_tail = 0x1.a39ef35793c76p-33;
    constexpr auto series = inverse_factorials<14>(0, 1);
    if (x < -700) return 0;
    x = std::min(x, 700.0);
    const double twos = std::floor(x * std::numbers::log2e + 0.5);
    return std::ldexp(polynomial(series, x - twos * ln2_head - twos * ln2_tail),
                      static_cast<int>(twos));
}

double log(double x) {
    int twos = 0;
    double mantissa = std::frexp(x, &twos);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --twos;
    }
    const double s = (mantissa - 1) / (mantissa + 1);
    return twos * std::numbers::ln2 + 2 * s * polynomial(inverse_odds, s * s);
}

double sin(double radians) { return shifted_sine(radians, 0); }
double cos(double radians) { return shifted_sine(radians, 1); }

double atan2(double y, double x) {
    const double across = std::abs(y);
    const double along = std::abs(x);
    if (across == 0 && along == 0) return 0;
    double angle =
        across <= along ? arctangent(across / along) : pi / 2 - arctangent(along / across);
    if (x < 0) angle = pi - angle;
    return y < 0 ? -angle : angle;
}

Vec2 direction(double radians) {
    // A right angle in radians is inexact; its cosine would leave a trace of 1e-17.
    const auto clean = [](double value) {
        return std::abs(value) < 1e-12 ? 0.0F : static_cast<float>(value);
    };
    return {clean(cos(radians)), clean(sin(radians))};
}

}  // namespace skittish::portable
