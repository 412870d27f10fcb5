#pragma once

#include "common/error.hpp"
#include "lab/tracks/hints.hpp"

/// TrialResult the files that hold tracks, and reading their bytes. All faults are InputErrors.
namespace skittish::lab {

/// The files that `paths` stand for, with each folder's in order of name.
std::vector<std::string> track_files(const std::vector<std::string>& paths, const TrackHints& hints,
                                     Warnings& warnings);

bool is_recording_file(const std::string& path);

/// "-" is standard input. No more is read than the limit allows.
std::string bytes_of_table(const std::string& path, const TrackHints& hints);

/// The rate that idtracker.ai has noted beside its trajectories.
std::optional<double> frame_rate_beside(const std::string& path);

}  // namespace skittish::lab
