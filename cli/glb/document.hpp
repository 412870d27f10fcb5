#pragma once

#include "cli/glb/performance.hpp"
#include "common/os/output_file.hpp"

namespace skittish::cli::glb {

/// Writes the ground, a skinned mesh for each performance, and one animation of them all.
void write(const Scenario& scenario, const figure::Cast& cast,
           std::vector<Performance> performances, OutputFile& out);

}  // namespace skittish::cli::glb
