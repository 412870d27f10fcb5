#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "environment/maps/raster.hpp"
#include "environment/maps/site.hpp"

/// A cut is the part of one map that lies over one field, in the field's own metres. The program
/// skittish-map makes it, and the engine knows maps only as cuts. docs/recording.md has the format.
namespace skittish {

/// All that a cut depends on, besides the map itself.
struct CutRequest {
    enum class Content : std::uint8_t { heights, shapes, shapes_or_values };

    Content content = Content::heights;
    std::string file;  ///< as the scenario names it
    std::string path;  ///< its key in Sources
    std::string table;
    std::string where;
    std::string crs;
    GlobePoint centre;
    Vec2 size_m;

    /// The name under which a recipe keeps the cut. It does not depend on where the files are.
    [[nodiscard]] std::string key() const;
};

using Line = std::vector<Vec2>;

struct Cut {
    std::vector<std::string> warnings;
    /// A value is NaN where the map has none. Heights have no such gaps.
    std::optional<Raster> raster;
    /// Each ends where it began, and has its polygon on its left. So a hole runs clockwise.
    std::vector<Line> rings;
    std::vector<Line> lines;
};

/// Returns an encoded Cut, or throws an InputError that names no place.
using MapReader = std::function<std::string(const CutRequest&)>;

/// Encoded cuts, by their keys.
using Cuts = std::map<std::string, std::string>;
inline constexpr std::string_view cut_prefix = "cut:";

std::string encode(const CutRequest& request);
std::string encode(const Cut& cut);
/// As a .cut file holds them.
std::string encode(const Cuts& cuts);
// Each of these throws Malformed.
CutRequest decode_cut_request(std::string_view bytes);
Cut decode_cut(std::string_view bytes);
Cuts decode_cuts(std::string_view bytes);

}  // namespace skittish
