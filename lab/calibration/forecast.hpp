#pragma once

#include <span>

#include "lab/calibration/episode.hpp"
#include "world/model.hpp"

/// Starts a scenario's animals from real ones, and sees where they go.
namespace skittish::lab {

struct ForecastOptions {
    double coast_s = 4;  ///< a threat keeps its course, and slows with this time constant
    /// The forecast is the mean of this many runs. With 0, it is one run with no jostle.
    std::uint32_t runs = 0;
    std::uint32_t every = 1;  ///< uses only every so many starts
    Threads threads;
};

/// The kinds of `tracks` that are species of the scenario and hunt the forecast kind.
std::vector<std::string> threats_in(const Model& scenario, const std::string& kind,
                                    std::span<const Tracks> tracks);

/// The flock is of the scenario's species of its name or, failing that, of its most numerous. It is
/// on open, level ground: a track does not say where the fences were.
Miss forecast_miss(const Model& scenario, std::span<const Episode> episodes,
                   const ForecastOptions& options);

}  // namespace skittish::lab
