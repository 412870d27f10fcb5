#pragma once

#include <functional>

#include "lab/calibration/forecast.hpp"
#include "lab/calibration/similarity.hpp"

/// Tunes a scenario's values against real tracks.
namespace skittish::lab {

/// What a fit tries to match: the real animals' measures, their next moves, or both.
struct Objective {
    std::optional<Target> measures;
    std::uint32_t seeds = 10;
    std::vector<Episode> episodes;  ///< to forecast
    ForecastOptions forecast;
};

struct Fit {
    std::vector<Tuning> tunings;  ///< those given, with the best values
    std::vector<std::string>
        idle;  ///< paths that had no effect on the objective, and were left alone
    std::uint32_t evaluations = 0;
    double first_loss = 0;
    double loss = 0;
    bool interrupted = false;
};

/// `recipe`, with each tuning as one more override.
Recipe tuned(Recipe recipe, std::span<const Tuning> tunings);

/// Moves `free`, which all have bounds, from their values. An interrupt leaves the best so far.
/// `progress` is called after each evaluation.
Fit fit(const Recipe& recipe, const std::vector<Tuning>& free, const Objective& objective,
        std::uint32_t evaluations, const std::function<void(const Fit&)>& progress);

}  // namespace skittish::lab
