#pragma once

#include "common/error.hpp"
#include "lab/tracks/hints.hpp"
#include "lab/tracks/track_stream.hpp"

/// Reading tracks as people have them. docs/tracks.md states the rules. All faults are InputErrors.
namespace skittish::lab {

/// A table, a folder with a file for each animal, or a recording: whichever it is, one herd.
Tracks read_tracks(const std::string& path, const TrackHints& hints, Warnings& warnings);

/// Every herd in these files and folders. A file of several animals is a herd of its own, and the
/// files of one animal each make one together.
std::vector<TrackStream> read_track_streams(const std::vector<std::string>& paths,
                                            const TrackHints& hints, Warnings& warnings);

/// From the bytes of a table, as if it were a file called `name`.
std::vector<TrackStream> parse_track_streams(const std::string& name, std::string bytes,
                                             const TrackHints& hints, Warnings& warnings);

}  // namespace skittish::lab
