#pragma once

#include "cli/options.hpp"
#include "lab/tracks/hints.hpp"

namespace skittish::cli {

/// The flags that say what a file of tracks cannot, for every command that reads one.
void declare_hints(Options& options, lab::TrackHints& hints);

/// Throws if writing `out` would replace one of the files that `sources` stand for.
void check_not_a_source(const std::string& out, const std::vector<std::string>& sources,
                        const lab::TrackHints& hints);

}  // namespace skittish::cli
