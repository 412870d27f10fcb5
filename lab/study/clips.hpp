#pragma once

#include <filesystem>

#include "lab/study/design/study.hpp"

namespace skittish::study {

/// The file that each condition shows, an .mp4 or a .png. Those that `folder` lacks are made: a
/// scenario is filmed by skittish-view, and a researcher's own video is encoded as browsers expect.
/// A live swarm has none.
std::vector<std::filesystem::path> prepare_clips(const Study& study,
                                                 const std::filesystem::path& folder);

}  // namespace skittish::study
