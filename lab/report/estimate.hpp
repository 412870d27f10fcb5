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

/// The two-sided p of the paired t-test, for an estimate of differences. It is NaN if there is
/// nothing to test: under two pairs, or no difference in any.
double paired_p(const Estimate& difference);

/// What the runs of one cell say. Each list of estimates is by measure.
struct CellSummary {
    std::vector<Estimate> means;
    /// For each comparison: this cell less its baseline, over the seeds that both have. The
    /// baseline's own are undefined.
    std::vector<std::vector<Estimate>> differences;
};

/// Of the runs that one version of the model made, since no statistic may pool two.
CellSummary summarise(const Results& results, std::span<const Comparison> comparisons,
                      std::size_t cell, std::int64_t model);

/// How many runs each cell has, and how many of those failed.
struct RunCount {
    std::size_t runs = 0;
    std::size_t failures = 0;

    [[nodiscard]] bool all_failed() const { return runs > 0 && failures == runs; }
};

std::vector<RunCount> count_runs(const Results& results);

/// The experiment's comparisons. Where its file names no baseline and every run of the first level
/// failed, the baseline is the first level that has a result.
std::vector<Comparison> usable_comparisons(const Experiment& experiment,
                                           std::span<const RunCount> counts);

}  // namespace skittish::lab
