#pragma once

#include "lab/tracks/table/table.hpp"

namespace skittish::lab {

/// Whether this is XML at all, since no other kind of it is read.
bool is_gpx(std::string_view text);

/// A row for each point of a GPX 1.0 or 1.1 file's tracks, or for each waypoint if it has no
/// tracks.
Table gpx_table(const std::string& name, std::string_view text, const TrackHints& hints);

}  // namespace skittish::lab
