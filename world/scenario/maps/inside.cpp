// Groups that start inside a layer's polygons.
#include <fmt/core.h>

#include "common/maths/random.hpp"
#include "common/text.hpp"
#include "world/scenario/maps/layers.hpp"

namespace skittish {
namespace {

/// The part of an area in which a body has room, by a sample that is the same for every seed.
double open_ground_m2(const Area& area, const Barriers& barriers, float radius_m) {
    constexpr std::uint32_t tries = 2'000;
    int inside = 0;
    int open = 0;
    for (std::uint32_t attempt = 0; attempt < tries; ++attempt) {
        const Vec2 place = area.candidate(draw(0, Purpose::placement, 0, attempt));
        if (!area.contains(place)) continue;
        ++inside;
        if (barriers.has_room(place, radius_m)) ++open;
    }
    return area.size_m2() * open / std::max(inside, 1);
}

}  // namespace

void read_inside(const xml::Element& element, const Maps& maps, Group& group) {
    const std::string name = element.text_or_empty("inside");
    if (name.empty()) return;
    if (group.scripted()) element.fail("inside", "expected this or waypoints, but not both");
    std::vector<std::string_view> names;
    for (const Layer& layer : maps.layers) {
        if (layer.name == name && !layer.area)
            element.fail("inside",
                         "expected polygons, but that layer has only lines, or is a raster");
        if (!layer.area || layer.name.empty()) continue;
        if (layer.name == name) group.inside = layer.area;
        names.emplace_back(layer.name);
    }
    if (!group.inside) {
        element.fail("inside", "no <layer> with polygons has this name" +
                                   (names.empty() ? "" : ": " + expected_one_of(name, names)));
    }
    if (group.has_centre && !group.inside->contains(group.centre)) {
        element.fail("inside",
                     fmt::format("expected its own place, x={:.1f} y={:.1f}, to be in that "
                                 "layer, or else no place",
                                 group.centre.x, group.centre.y));
    }
}

void require_room_inside(const Model& model, std::span<const xml::Element> groups) {
    // Bodies that are scattered need about twice the squares that they stand on.
    constexpr double looseness = 2;
    const Barriers& barriers = model.land.barriers;
    std::map<const Area*, double> left_m2;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const Group& group = model.groups[i];
        if (group.mover() != Mover::legs || group.count == 0) continue;
        const float radius_m = model.settings.conditions().species[group.species].widest_m();
        if (barriers.is_closed(group.centre) &&
            barriers.is_closed(barriers.pushed_out(group.centre, radius_m)))
            groups[i].fail({}, "found no dry ground to start on: lakes and cliffs cover the field");
        if (!group.inside) continue;
        const auto [left, is_new] = left_m2.try_emplace(group.inside.get());
        if (is_new) left->second = open_ground_m2(*group.inside, barriers, radius_m);
        const double needed_m2 = looseness * group.count * square(2 * radius_m);
        if (needed_m2 > left->second) {
            groups[i].fail("inside",
                           fmt::format("these animals need {:.0f} m² to stand in, and that "
                                       "layer has about {:.0f} m² of open, dry ground left",
                                       std::ceil(needed_m2), left->second));
        }
        left->second -= needed_m2;
    }
}

}  // namespace skittish
