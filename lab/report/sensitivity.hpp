#pragma once

#include <map>

#include "lab/sensitivity/sobol_indices.hpp"
#include "lab/sensitivity/trends.hpp"
#include "lab/sweep/results.hpp"

namespace skittish::lab {

/// What one model's runs of a sampled design say of one measure.
struct Sensitivity {
    std::size_t samples = 0;  ///< that have the measure
    Spread spread;            ///< of its means at the independent points
    double seed_share = undefined;
    std::vector<Trend> trends;          ///< by factor
    std::vector<SobolIndices> indices;  ///< by factor, and only for Sobol's design
};

/// By version of the model, and then by measure.
using Sensitivities = std::map<std::int64_t, std::vector<Sensitivity>>;

/// Empty for a grid. It holds one measure's runs at a time.
Sensitivities sensitivities_of(const Results& results);

/// The samples that have the measure, each with the seeds that its points share.
std::vector<DesignSample> samples_in(const Results& results, std::size_t measure,
                                     std::int64_t model);

}  // namespace skittish::lab
