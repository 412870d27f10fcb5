#pragma once

#include <gdal_priv.h>
#include <ogrsf_frmts.h>

#include <string>

namespace skittish::maps {

/// Opens a file or a folder on this machine, for reading.
GDALDatasetUniquePtr open_map(const std::string& path);

/// Throws InputError if GDAL has reported a failure since the last call. It does not always say
/// so in what it returns: a broken file may just seem to end.
void require_no_failure(const std::string& doing);
void forget_failures();

}  // namespace skittish::maps
