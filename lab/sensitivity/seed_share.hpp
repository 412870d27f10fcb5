#pragma once

#include "lab/sensitivity/samples.hpp"

namespace skittish::lab {

/// The share of the variance among single runs that is left when the values are held still. The
/// rest is what the values do to the mean. It is NaN with one seed, or if the measure is constant.
double seed_share(const std::vector<Response>& points);

}  // namespace skittish::lab
