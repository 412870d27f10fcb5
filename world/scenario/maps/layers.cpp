#include "world/scenario/maps/layers.hpp"

#include <fmt/core.h>

#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

using xml::Element;

constexpr auto use_names = std::to_array<std::string_view>(
    {"fence", "wall", "gate", "water", "wood", "grass", "bare", "area"});

/// The lowest and the highest of a sample.
std::pair<float, float> range_in(const Raster& raster, const Box& field) {
    constexpr int steps = 128;
    std::pair range(HUGE_VALF, -HUGE_VALF);
    for (int north = 0; north <= steps; ++north) {
        for (int east = 0; east <= steps; ++east) {
            const float value =
                raster.interpolated(field.low + Vec2{field.size().x * static_cast<float>(east),
                                                     field.size().y * static_cast<float>(north)} *
                                                    (1.0F / steps));
            range = {std::min(range.first, value), std::max(range.second, value)};
        }
    }
    return range;
}

std::shared_ptr<const Raster> read_heights(const Element& field, MapFiles& files, Model& model) {
    for (const std::string_view rival : {"height-map", "relief", "altitude", "hill-width"}) {
        if (field.has(rival))
            field.fail(rival,
                       "expected this or an elevation, which gives every height, but not both");
    }
    Cut cut = files.open(field, "elevation", {CutRequest::Content::heights});
    const auto is_height = [](float value) { return std::abs(value) <= limits::altitude_m; };
    if (!cut.raster || !std::ranges::all_of(cut.raster->values, is_height))
        field.fail("elevation", "cannot use what was cut from it: it has an impossible height");
    const auto [lowest_m, highest_m] = range_in(*cut.raster, model.land.field);
    model.map_summaries.push_back(fmt::format(
        "{} gives heights from {:.0f} to {:.0f} m, in cells of {:.3g} m",
        excerpt(field.required_text("elevation")), lowest_m, highest_m, cut.raster->cell_m()));
    return std::make_shared<const Raster>(std::move(*cut.raster));
}

/// From the map's own scale, on which `low` is bare and `high` has the layer's whole worth.
std::shared_ptr<const Raster> worths_of(const Element& element, Raster raster, float worth) {
    constexpr xml::Range any_value{-1e30, 1e30};
    const double low = element.number("low", any_value).value_or(0);
    const double high = element.number("high", any_value).value_or(1);
    if (low == high) element.fail("high", "expected a value that differs from low");
    float largest = 0;
    for (float& value : raster.values) {
        largest = std::fmax(largest, value);
        value =
            std::isnan(value)
                ? 0
                : worth * static_cast<float>(std::clamp((value - low) / (high - low), 0.0, 1.0));
    }
    if (largest > 1 && !element.has("high")) {
        element.fail("file", fmt::format("its values go up to {:g}, so say with low and high which "
                                         "means bare ground and which the best grass",
                                         largest));
    }
    return std::make_shared<const Raster>(std::move(raster));
}

Cover::Vegetation read_vegetation(const Element& element, Layer::Use use) {
    Cover::Vegetation vegetation{use == Layer::Use::bare ? 0.0F : 1.0F};
    if (use == Layer::Use::wood) {
        vegetation = {.worth = 0.3F, .pace = 0.6F, .sight_m = 5};
        element.read("sight", vegetation.sight_m, {0.1, limits::reach_m, "metres"});
    }
    if (use != Layer::Use::bare) element.read("worth", vegetation.worth, {0, 1});
    element.read("pace", vegetation.pace, {0.01, 1});
    return vegetation;
}

Layer read_layer(const Element& element, MapFiles& files) {
    using enum Layer::Use;
    Layer layer{static_cast<Layer::Use>(element.required_choice("as", use_names)),
                element.text_or_empty("name"), element.place()};
    if (layer.use == wood || layer.use == grass || layer.use == bare)
        layer.vegetation = read_vegetation(element, layer.use);
    if (layer.use == water) element.read("width", layer.stream_width_m, {0.1, 1000, "metres"});
    if (layer.use == gate) element.read("open", layer.open);

    Cut cut = files.open(element, "file",
                         {.content = layer.use == grass ? CutRequest::Content::shapes_or_values
                                                        : CutRequest::Content::shapes,
                          .table = element.text_or_empty("table"),
                          .where = element.text_or_empty("where")});
    if (cut.raster && layer.use == grass) {
        if (element.has("pace")) element.fail("pace", "a raster gives only the worth of the grass");
        layer.worths = worths_of(element, std::move(*cut.raster), layer.vegetation.worth);
        return layer;
    }
    if (layer.use == gate && cut.lines.empty())
        element.fail("as", "expected a line for each gate, but this layer has only polygons");
    if (layer.use > water && cut.rings.empty())
        element.fail("as", "expected polygons, but this layer has only lines");
    if (!cut.rings.empty()) layer.area = std::make_shared<const Area>(edges_of(cut.rings));
    layer.lines = std::move(cut.lines);
    return layer;
}

std::string summary_of(const Element& element, const Layer& layer) {
    const auto whole = [](double value) {
        return with_commas(static_cast<std::uint64_t>(std::llround(std::max(value, 0.0))));
    };
    std::string text = fmt::format(
        "{} gives {}", excerpt(layer.name.empty() ? element.required_text("file") : layer.name),
        use_names.at(index(layer.use)));
    if (layer.worths) text += fmt::format(" in cells of {:.3g} m", layer.worths->cell_m());
    if (layer.area) text += fmt::format(", {} m² of polygons", whole(layer.area->size_m2()));
    double length_m = 0;
    for (const auto& [from, to] : edges_of(layer.lines)) length_m += length(to - from);
    return layer.lines.empty() ? text : fmt::format("{}, {} m of lines", text, whole(length_m));
}

}  // namespace

Maps read_maps(const Element& root, MapFiles& files, Model& model) {
    const Element field = root.child("field");
    Maps maps{.field = field.place()};
    field.read("worth", maps.worth, {0, 1});
    if (field.has("elevation")) {
        field.read("cliffs", maps.cliff_degrees, {5, 90, "degrees"});
        maps.heights = read_heights(field, files, model);
    }
    for (const Element& element : root.children({"layer"})) {
        if (maps.layers.size() == limits::layers)
            element.fail({}, fmt::format("expected at most {} of these", limits::layers));
        Layer layer = read_layer(element, files);
        if (!layer.name.empty() && std::ranges::count(maps.layers, layer.name, &Layer::name) > 0)
            element.fail("name", "expected a name of its own, but an earlier layer has this one");
        model.map_summaries.push_back(summary_of(element, layer));
        maps.layers.push_back(std::move(layer));
    }
    return maps;
}

}  // namespace skittish
