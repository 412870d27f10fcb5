#include "lab/sweep/design.hpp"

#include <algorithm>
#include <boost/random/sobol.hpp>
#include <random>

namespace skittish::lab {
namespace {

// The standard fixes the bits that mt19937_64 gives, but not what std::shuffle or a distribution
// makes of them. So only the bits are used.

/// Each range is cut into as many strata as there are samples, and the middle of each stratum is
/// used once (McKay, Beckman and Conover 1979).
std::vector<Places> latin_hypercube(const Design& design, std::size_t values) {
    std::mt19937_64 random(design.seed);
    std::vector<Places> points(design.samples, Places(values));
    for (std::size_t value = 0; value < values; ++value) {
        for (std::size_t i = 0; i < design.samples; ++i) {
            points[i][value] = (static_cast<double>(i) + 0.5) / static_cast<double>(design.samples);
            std::swap(points[i][value], points[random() % (i + 1)][value]);
        }
    }
    return points;
}

/// A and B are the two halves of one point of Sobol's sequence. Each coordinate is XORed with a
/// random word. That digital shift keeps the points evenly spread, and parts A from B in the first
/// samples, where they would be equal.
std::vector<Places> saltelli_design(const Design& design, std::size_t values) {
    std::vector<std::uint64_t> shift(2 * values);
    std::ranges::generate(shift, std::mt19937_64(design.seed));
    boost::random::sobol sequence(shift.size());
    // The sequence starts at the origin, which Boost leaves out.
    std::vector<std::uint64_t> bits(shift.size());
    const auto places_from = [&](std::size_t first) {
        Places places;
        for (std::size_t i = first; i < first + values; ++i)
            places.push_back(static_cast<double>((bits[i] ^ shift[i]) >> 11U) * 0x1p-53);
        return places;
    };

    std::vector<Places> points;
    for (std::size_t sample = 0; sample < design.samples; ++sample) {
        const Places a = places_from(0);
        const Places b = places_from(values);
        points.push_back(a);
        for (std::size_t value = 0; value < values; ++value)
            points.emplace_back(a)[value] = b[value];
        points.push_back(b);
        std::ranges::generate(bits, std::ref(sequence));
    }
    return points;
}

}  // namespace

std::vector<Places> points_of(const Design& design, std::size_t values) {
    return design.kind == Design::Kind::sobol ? saltelli_design(design, values)
                                              : latin_hypercube(design, values);
}

}  // namespace skittish::lab
