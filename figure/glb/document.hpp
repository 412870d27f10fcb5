#pragma once

#include "common/os/output_file.hpp"
#include "figure/glb/performance.hpp"

namespace skittish::figure::glb {

/// Writes the ground, a skinned mesh for each performance, and one animation of them all.
void write(const Scenario& scenario, const Cast& cast, std::vector<Performance> performances,
           OutputFile& out);

}  // namespace skittish::figure::glb
