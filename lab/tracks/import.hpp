#pragma once

#include "common/error.hpp"
#include "lab/tracks/tracks.hpp"

namespace skittish::lab {

/// Writes tracks as a recording that has frames and nothing to simulate, centred on its field.
void import_tracks(Tracks tracks, const std::string& path, bool overwrite, Warnings& warnings);

}  // namespace skittish::lab
