#pragma once

#include "lab/chart.hpp"
#include "lab/study/report/analysis.hpp"

namespace skittish::study {

/// A box for each condition's ratings, or bars for how often each shape was named.
lab::Chart chart_of(const Study& study, const TrialResult& finding);

}  // namespace skittish::study
