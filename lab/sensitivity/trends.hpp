#pragma once

#include "lab/measures/moments.hpp"
#include "lab/sensitivity/samples.hpp"

namespace skittish::lab {

/// How much a measure changes from the low end of a value's range to the high, along the straight
/// line that fits best. Its uncertainty is that of the samples and that of the seeds together.
struct Trend {
    double change = undefined;
    double margin = undefined;  ///< half of its 95% interval
    double p = undefined;       ///< two-sided; NaN with one seed, or if the value changed no run
};

/// By value, from samples that share their seeds. A trend is undefined if too few samples bear on
/// it.
std::vector<Trend> trends_in(const std::vector<DesignSample>& samples, std::size_t values);

}  // namespace skittish::lab
