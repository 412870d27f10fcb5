#pragma once

#include "common/os/process.hpp"
#include "environment/maps/cut.hpp"

/// Starts skittish-map, the one program that links GDAL. maps/maps.hpp says what it does.
namespace skittish {

/// Returns its answer. Throws InputError, which names no place, for a fault in a map, or if the
/// program is not installed. It is looked for in `folder`, and then on the PATH.
std::string run_map_program(std::vector<std::string> words, std::string_view input = "",
                            const std::string& folder = program_folder());

/// A reader, with its copies, makes each cut only once. So a sweep reads no map for each run.
MapReader map_reader(const std::string& folder = program_folder());

}  // namespace skittish
