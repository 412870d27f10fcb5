#pragma once

#include "common/os/output_file.hpp"
#include "viewer/output/canvas.hpp"

namespace skittish::viewer {

void write_png(const Picture& picture, OutputFile& file);

}  // namespace skittish::viewer
