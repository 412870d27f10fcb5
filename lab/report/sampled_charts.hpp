#pragma once

#include "lab/chart.hpp"
#include "lab/report/sensitivity.hpp"

/// The charts of a sampled design's report. A chart has no lines if there is nothing to show.
namespace skittish::lab {

/// The mean of a measure in each part of a range, with a line for each of the factors given.
Chart chart_of_main_effects(const Experiment& experiment, std::size_t measure,
                            std::span<const Response> points, std::span<const Trend> trends,
                            std::span<const std::size_t> factors);

/// The first-order and total indices of the factors given.
Chart chart_of_indices(const Experiment& experiment, const Sensitivity& sensitivity,
                       std::span<const std::size_t> factors);

/// A dot for each point against one factor's value, and the main effect through them.
Chart scatter_chart(const Experiment& experiment, std::size_t measure,
                    std::span<const Response> points, std::size_t factor);

}  // namespace skittish::lab
