#pragma once

#include "figure/page/page.hpp"

namespace skittish::lab {

/// Writes a recording's replay page, of at most `megabytes`, and logs how it was thinned.
void export_replay_page(Recording& recording, double megabytes, OutputFile& out,
                        const std::function<void(double)>& progress);

}  // namespace skittish::lab
