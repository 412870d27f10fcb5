#pragma once

#include <span>

#include "environment/maps/cut.hpp"

/// The work of skittish-map. Every fault in a map is an InputError that names no place.
namespace skittish::maps {

/// Readies GDAL, and has the kernel refuse this process any socket or any other program. A map
/// can name a server in many ways, and so none of them can reach one.
void start_offline();

Cut cut_map(const CutRequest& request);

/// A scenario that stands on these maps, to be kept in `folder`.
std::string draft_scenario(std::span<const std::string> paths, const std::string& crs,
                           const std::string& folder);

/// From an exported CSV file to a point for each row, in the format that `out` is named for.
void write_points(const std::string& csv, const std::string& out);
/// From a cut of the seconds spent grazing to a GeoTIFF. Its cells are upright, with north first.
void write_grazing(const Raster& seconds, GlobePoint centre, const std::string& out);

}  // namespace skittish::maps
