#pragma once

#include <string>
#include <string_view>

#include "common/os/process.hpp"
#include "common/sources.hpp"
#include "figure/figure.hpp"

/// Parts in any format that OpenSceneGraph loads.
namespace skittish::figure {

/// From y up and z forward to a figure's axes.
constexpr glm::vec3 from_y_up(glm::vec3 point) { return {point.z, point.x, point.y}; }

/// Opens the file at `path`, relative to the file `from`, and the materials that it names.
MeshFile open_model(Sources& sources, const std::string& from, std::string_view path,
                    const Location& asker);

/// Turns the figure's models into triangles, or throws InputError. The program skittish-mesh does
/// the reading, so that only those who bring models need OpenSceneGraph, and a plug-in that
/// crashes on a broken file costs no more than a message. Textures are opened from `sources`. One
/// that cannot be read gets a warning, and its faces keep their material's colour.
void import_models(Figure& figure, Sources& sources,
                   const std::filesystem::path& programs = program_folder());

/// The same for scenery, whose materials may be missing too. The triangles have z up, which
/// they are taken to have in the file too, unless it is of Wavefront or AC3D.
std::vector<Triangle> import_scenery(Sources& sources, const std::string& key,
                                     const Location& asker,
                                     const std::filesystem::path& programs = program_folder());

/// Whether skittish-mesh is in `programs` or on the PATH. It is built with the viewer.
bool can_import_models(const std::filesystem::path& programs = program_folder());

}  // namespace skittish::figure
