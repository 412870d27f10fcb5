#pragma once

#include "common/os/output_file.hpp"
#include "common/recording/recording.hpp"

namespace skittish::cli {

/// Writes the table of `export --lives`, with a row for each animal that ever lived.
void write_lives(const Recording& recording, OutputFile& out);

}  // namespace skittish::cli
