#pragma once

#include "lab/sweep/experiment.hpp"

namespace skittish::lab {

/// Reads an <experiment>, and loads the scenario of each of its cells. Throws InputError for a path
/// that names nothing, or if no cell loads. A cell with a wrong value only gives a warning.
Experiment load_experiment(const Source& source, Warnings& warnings);

}  // namespace skittish::lab
