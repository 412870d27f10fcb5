// A first scenario for some maps. It names only what has been tried and found to work.
#include <fmt/format.h>

#include <filesystem>
#include <list>

#include "common/error.hpp"
#include "common/text.hpp"
#include "common/xml/tree.hpp"
#include "maps/maps.hpp"
#include "maps/rasters.hpp"
#include "maps/vectors.hpp"

namespace skittish::maps {
namespace {

constexpr float widest_draft_m = 1000;

/// What a map's word for some land most likely means. A later layer lies on top.
struct Meaning {
    std::string_view name;
    std::string_view use;
    std::array<std::string_view, 4> words;
};
constexpr auto meanings = std::to_array<Meaning>({
    {"pasture", "fence", {"pasture", "grass", "meadow", "paddock"}},
    {"wood", "wood", {"forest", "wood", "plantation", "copse"}},
    {"bare", "bare", {"artificial", "urban", "built", "bare"}},
    {"water", "water", {"water", "lake", "pond", "river"}},
});

/// The first that fits, so a water meadow is a pasture. Null if none does.
const Meaning* meaning_of(const std::string& value) {
    const auto is_in_it = [text = lower_case(value)](std::string_view word) {
        return text.find(word) != std::string::npos;
    };
    for (const Meaning& meaning : meanings) {
        if (std::ranges::any_of(meaning.words, is_in_it)) return &meaning;
    }
    return nullptr;
}

struct DraftLayer {
    const VectorMap* map;
    std::string file;  ///< its attributes
    std::string name;
    std::string_view use;
    std::string where;
};

std::string in_quotes(std::string_view text, char mark) {
    std::string quoted(1, mark);
    for (const char letter : text) quoted.append(letter == mark ? 2 : 1, letter);
    return quoted + mark;
}

/// A layer for each meaning that is found in the column with the most. With none, it is all fence.
std::vector<DraftLayer> guess_layers(const VectorMap& map, const std::string& file) {
    std::vector<DraftLayer> best;
    for (const auto& [column, values] : map.values(1000)) {
        std::vector<DraftLayer> layers;
        for (const Meaning& meaning : meanings) {
            std::vector<std::string> matches;
            for (const std::string& value : values) {
                if (meaning_of(value) == &meaning) matches.push_back(in_quotes(value, '\''));
            }
            if (matches.empty()) continue;
            const bool is_word = std::ranges::all_of(column, [](unsigned char letter) {
                return std::isalnum(letter) != 0 || letter == '_';
            });
            layers.push_back({&map, file, std::string(meaning.name), meaning.use,
                              fmt::format("{} IN ({})", is_word ? column : in_quotes(column, '"'),
                                          fmt::join(matches, ", "))});
        }
        if (layers.size() > best.size()) best = std::move(layers);
    }
    return best.empty() ? std::vector<DraftLayer>{{&map, file, "pasture", "fence", ""}} : best;
}

GlobePoint to_six_places(GlobePoint point) {
    return {std::round(std::remainder(point.longitude, 360) * 1e6) / 1e6,
            std::round(point.latitude * 1e6) / 1e6};
}

/// The largest square that has heights, as near the middle of the map as may be.
CutRequest field_on(const RasterMap& map) {
    constexpr std::array shares{0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8};
    std::string reason;
    for (auto side_m = static_cast<int>(widest_draft_m); side_m >= 10;
         side_m = side_m * 85 / 1000 * 10) {
        for (std::size_t i = 0; i < shares.size() * shares.size(); ++i) {
            CutRequest field{.centre = to_six_places(map.place_at(shares.at(i % shares.size()),
                                                                  shares.at(i / shares.size()))),
                             .size_m = Vec2{1, 1} * static_cast<float>(side_m)};
            try {
                std::ignore = map.cut(field);
                return field;
            } catch (const InputError& error) {
                reason = error.what();
            }
        }
    }
    throw InputError("found no room for a field: " + reason);
}

CutRequest field_round(const DraftLayer& layer) {
    const auto [first, last] = layer.map->corners_of_largest(layer.where);
    const GlobePoint centre = to_six_places(
        {(first.longitude + last.longitude) / 2, (first.latitude + last.latitude) / 2});
    const auto [x, y] = Site(centre).to_plane(last);
    const auto side_m = [](double half_m) {
        return std::min(10 * std::ceil(static_cast<float>(std::abs(half_m)) * 0.22F + 4),
                        5 * widest_draft_m);
    };
    return {.centre = centre, .size_m = {side_m(x), side_m(y)}};
}

std::string elements_for(std::vector<DraftLayer> layers, CutRequest field) {
    std::string text;
    std::string inside;
    std::multiset<std::string> names;
    for (DraftLayer& layer : layers) {
        field.where = layer.where;
        try {
            const bool has_polygons = !layer.map->cut(field).rings.empty();
            if (!has_polygons && layer.use != "fence" && layer.use != "water") continue;
            names.insert(layer.name);
            if (names.count(layer.name) > 1)
                layer.name += fmt::format("-{}", names.count(layer.name));
            if (has_polygons && layer.use == "fence" && inside.empty()) inside = layer.name;
        } catch (const InputError&) {
            if (layers.size() == 1)
                throw InputError("the map " + layer.file +
                                 " has no lines or polygons in the field");
            continue;
        }
        text += fmt::format(
            "  <layer name=\"{}\" file={}{} as=\"{}\"/>\n", layer.name, layer.file,
            layer.where.empty() ? "" : " where=\"" + xml::escaped(layer.where) + '"', layer.use);
    }
    if (!text.empty())
        text.insert(0,
                    "  <!-- What each layer stands for is a guess from the map's own words. -->\n");
    return text + fmt::format("  <herd species=\"sheep\" count=\"30\"{}/>\n",
                              inside.empty() ? "" : " inside=\"" + inside + "\" radius=\"25\"");
}

}  // namespace

std::string draft_scenario(std::span<const std::string> paths, const std::string& crs,
                           const std::string& folder) {
    std::vector<GDALDatasetUniquePtr> files;
    std::list<VectorMap> tables;
    std::vector<DraftLayer> layers;
    std::optional<CutRequest> field;
    std::string elevation;
    for (const std::string& path : paths) {
        try {
            GDALDataset& map = *files.emplace_back(open_map(path));
            std::vector<std::string> ignored;
            const std::string name =
                '"' +
                xml::escaped(path.starts_with('/')
                                 ? path
                                 : std::filesystem::proximate(path, folder).string()) +
                '"';
            const auto with_crs = [&](const Projection& projection) {
                return projection.is_stated() ? name + " crs=\"" + xml::escaped(crs) + '"' : name;
            };
            if (map.GetRasterCount() > 0) {
                if (field)
                    throw InputError("expected one raster, for the heights, but this is a second");
                const RasterMap heights(map, crs, ignored);
                field = field_on(heights);
                elevation = " elevation=" + with_crs(heights.projection());
                continue;
            }
            for (OGRLayer* const table : map.GetLayers()) {
                if (table->GetGeomType() == wkbNone || table->GetFeatureCount() == 0) continue;
                const VectorMap& shapes = tables.emplace_back(map, table->GetName(), crs, ignored);
                std::string file = with_crs(shapes.projection());
                if (map.GetLayerCount() > 1)
                    file += " table=\"" + xml::escaped(table->GetName()) + '"';
                std::ranges::move(guess_layers(shapes, file), std::back_inserter(layers));
            }
        } catch (const InputError& error) {
            throw InputError({path}, error.what());
        }
    }
    if (!field && layers.empty()) throw InputError({paths.front()}, "it holds nothing to stand on");
    if (!field) field = field_round(layers.front());
    // The run starts at about nine in the morning there.
    const long zone = std::lround(field->centre.longitude / 15);
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<scenario version="1" duration="600" start="2024-06-01T09:00:00{:+03}:00">
  <field longitude="{}" latitude="{}" width="{}" depth="{}"{}/>
{}</scenario>
)",
                       zone, field->centre.longitude, field->centre.latitude, field->size_m.x,
                       field->size_m.y, elevation, elements_for(layers, *field));
}

}  // namespace skittish::maps
