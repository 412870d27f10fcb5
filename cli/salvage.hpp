#pragma once

#include "common/recording/salvage.hpp"

namespace skittish::cli {

/// Writes a new recording of all that comes before the first lost frame, for `resume` to finish.
/// It replaces any file at `out`.
void salvage_recording(const Salvage& salvage, const std::string& out);

}  // namespace skittish::cli
