#pragma once

#include "lab/report/html.hpp"
#include "lab/sweep/results.hpp"

/// The sections of a report that say how to repeat its runs.
namespace skittish::lab {

/// The settings behind each level.
void write_design(const Experiment& experiment, Html& html);
/// A bounded list of runs with their commands, the failed ones first.
void write_runs(const Results& results, bool any_failed, Html& html);

}  // namespace skittish::lab
