#pragma once

#include "lab/sweep/design.hpp"

/// What a sampled design says of one measure. This folder knows numbers, and no file or page.
namespace skittish::lab {

/// One point of a design, and the measure there.
struct Response {
    Places places;
    std::vector<double> runs;  ///< by seed; NaN where the run or its measure is missing

    /// Of the runs that there are.
    [[nodiscard]] double mean() const;
};

/// As Design::points_per_sample describes it.
using DesignSample = std::vector<Response>;

/// Each sample keeps the seeds that all of its points have, so that its points differ only in
/// their values. A sample that is left with no seed is dropped.
std::vector<DesignSample> with_shared_seeds(std::vector<DesignSample> samples);

/// Each sample's first point, and its last if it has several. These are the points that were drawn
/// independently of each other.
std::vector<Response> independent_points(const std::vector<DesignSample>& samples);

/// The runs at one point less those at another, seed by seed, at the difference of their places.
Response difference_between(const Response& from, const Response& to);

/// A bootstrap draws this often, and always from the same seed, so that a report can be repeated.
inline constexpr int resamples = 1'000;
inline constexpr std::uint64_t bootstrap_seed = 1;

}  // namespace skittish::lab
