#pragma once

#include <functional>

#include "common/os/output_file.hpp"
#include "common/recording/recording.hpp"

/// What `skittish export` writes for a GIS. Each throws InputError for a run with no site.
namespace skittish::lab {

/// Told of each frame's tick, and may throw.
using ExportProgress = std::function<void(Tick)>;

/// A point for each row of the CSV. `extension` is ".gpkg" or ".geojson".
void export_points(Recording& recording, std::string_view extension, OutputFile& out,
                   const ExportProgress& reached);
/// A GeoTIFF of the seconds that animals spent grazing in each cell. 0 m lets the field choose.
void export_grazing(Recording& recording, std::uint32_t cell_m, OutputFile& out,
                    const ExportProgress& reached);
/// What was cut from the scenario's maps, for a <field> to name as its `cut`.
void export_cuts(const Recording& recording, OutputFile& out);

}  // namespace skittish::lab
