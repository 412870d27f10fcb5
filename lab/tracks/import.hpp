#pragma once

#include "lab/tracks/import_land.hpp"

namespace skittish::lab {

/// Writes tracks as a recording that has frames and nothing to simulate. Without `land`, they are
/// centred on a bare field.
void import_tracks(Tracks tracks, const std::optional<ImportLand>& land, const std::string& path,
                   bool overwrite, Warnings& warnings);

}  // namespace skittish::lab
