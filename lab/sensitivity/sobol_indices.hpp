#pragma once

#include "lab/measures/moments.hpp"
#include "lab/sensitivity/samples.hpp"

namespace skittish::lab {

/// The shares of a measure's variance that one value accounts for. The measure at a point is its
/// mean over the seeds.
struct SobolIndices {
    struct Index {
        double share = undefined;
        double margin = undefined;  ///< half of its 95% interval, by bootstrap over the samples
    };

    Index first_order;  ///< by itself
    Index total;        ///< with all that it does together with other values
    /// How much of `total` is the seeds' noise, which more seeds would average away. It is about
    /// the whole for a value that only reshuffles the random draws. It takes two seeds.
    double total_noise = undefined;
};

/// By value, from Sobol samples that share their seeds. All is undefined if the measure is
/// constant.
std::vector<SobolIndices> sobol_indices(const std::vector<DesignSample>& samples,
                                        std::size_t values);

}  // namespace skittish::lab
