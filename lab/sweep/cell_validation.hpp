#pragma once

#include "lab/sweep/experiment.hpp"

namespace skittish::lab {

/// Loads the scenario of every cell, so that a mistake is found now and not an hour into the sweep.
/// Fills in the cells, sources, scope and measures, and returns the species that have animals.
std::vector<std::string> validate_cells(Experiment& experiment, Warnings& warnings);

}  // namespace skittish::lab
