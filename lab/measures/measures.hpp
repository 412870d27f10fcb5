#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "lab/tracks/tracks.hpp"

/// How a herd moves, measured alike for real animals and simulated ones.
namespace skittish::lab {

/// What is measured in every sample.
enum class Measure : std::uint8_t {
    speed,
    polarisation,
    cohesion,
    nearest_neighbour,
    elongation,
    threat_distance,
};
inline constexpr auto measure_names = std::to_array<std::string_view>(
    {"speed", "polarisation", "cohesion", "nearest_neighbour", "elongation", "threat_distance"});

struct Spread {
    std::uint64_t count = 0;
    double mean = undefined;
    double sd = undefined;
};

struct MeasureOptions {
    std::string kind;    ///< by default, the most numerous
    std::string threat;  ///< the kind that distance is measured to; by default, its predators
    /// Seconds between the samples used. By default all are, and a run is sampled at 10 Hz.
    std::optional<double> step_s;
    double from_s = 0;
    double until_s = std::numeric_limits<double>::infinity();
    bool complexity = true;  ///< the one measure that is slow
    Fix origin{0, 0};        ///< for complexity that is not centred
};

struct Measures {
    std::string kind;
    std::array<Spread, measure_names.size()> spreads;
    double complexity = undefined;
    double centred_complexity = undefined;
    std::vector<double> singular_values;  ///< those of `complexity`, largest first
};

Measures measure(const Tracks& tracks, const MeasureOptions& options);
/// The spreads of all the samples together, and the mean of the complexities.
Measures pooled(std::span<const Measures> parts);

}  // namespace skittish::lab
