#pragma once

#include <map>
#include <span>

#include "lab/sweep/results.hpp"

namespace skittish::lab {

/// A mean and its 95% confidence interval, by Student's t.
struct Estimate {
    std::size_t count = 0;
    double mean = undefined;
    double sd = undefined;
    double margin = undefined;  ///< half the interval's width

    [[nodiscard]] bool excludes_zero() const { return std::abs(mean) > margin; }
};

/// Of those values that are defined.
Estimate estimate_of(std::span<const double> values);

/// What the runs of one cell say. Each list of estimates is by measure.
struct CellSummary {
    std::size_t runs = 0;
    std::size_t failures = 0;
    std::vector<Estimate> means;
    /// For each of the experiment's comparisons: this cell less its baseline, over the seeds that
    /// both have. The baseline's own are undefined.
    std::vector<std::vector<Estimate>> differences;
};

CellSummary summarise(const Results& results, std::size_t cell);

}  // namespace skittish::lab
