#pragma once

#include "common/error.hpp"
#include "lab/tracks/tracks.hpp"

namespace skittish::lab {

/// What the user says of a file, where the file cannot.
struct TrackHints {};

/// A table, a folder with a file for each animal, or a recording. Throws InputError.
Tracks read_tracks(const std::string& path, const TrackHints& hints, Warnings& warnings);

}  // namespace skittish::lab
