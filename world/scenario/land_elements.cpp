#include <fmt/core.h>

#include "common/text.hpp"
#include "world/scenario/elements.hpp"
#include "world/scenario/maps/geography.hpp"

namespace skittish {
namespace {

using xml::Element;
using xml::Range;

Barrier read_barrier(const Element& element) {
    if (element.name() != "wall" && element.name() != "fence") {
        const Vec2 centre = read_point(element, "x", "y");
        Barrier barrier{Barrier::Kind::rock, centre, centre, 1};
        if (element.name() == "water") barrier = {Barrier::Kind::water, centre, centre, 5};
        if (element.name() == "tree") barrier = {Barrier::Kind::tree, centre, centre, 0.3F};
        element.read("radius", barrier.radius_m, radii);
        return barrier;
    }
    const bool wall = element.name() == "wall";
    const Vec2 a = read_point(element, "x1", "y1");
    const Vec2 b = read_point(element, "x2", "y2", element.has("y2") ? a : a + Vec2{10, 0});
    return {wall ? Barrier::Kind::wall : Barrier::Kind::fence, a, b, wall ? 0.15F : 0.05F};
}

}  // namespace

Landscape read_field(const Element& field) {
    Vec2 size{200, 200};
    field.read("width", size.x, {1, limits::field_side_m, "metres"});
    field.read("depth", size.y, {1, limits::field_side_m, "metres"});
    Landscape land{.field = {size * -0.5F, size * 0.5F}, .site = read_site(field)};
    field.read("fenced", land.fenced);
    return land;
}

void read_barriers(const Element& root, Landscape& land) {
    std::vector<Barrier> barriers;
    for (const Element& element : root.children(barrier_elements)) {
        if (barriers.size() == limits::barriers && !element.place().origin->accepted) {
            element.fail(
                {}, fmt::format("expected at most {} walls, fences, rocks, trees and ponds in all",
                                with_commas(limits::barriers)));
        }
        barriers.push_back(read_barrier(element));
        if (barriers.back().kind != Barrier::Kind::water) continue;
        land.ponds.push_back(barriers.back());
        if (land.ponds.size() > limits::ponds)
            element.fail({}, fmt::format("expected at most {} of these", limits::ponds));
    }

    land.barriers =
        Barriers(std::move(barriers), land.fenced ? land.field : Box{}.grown(limits::reach_m));
}

std::function<Terrain()> read_terrain(const Element& field, Sources& sources, Model& model) {
    const Box area = model.land.field;
    const auto map = field.text("height-map");
    float altitude_m = 0;
    float relief_m = map ? 10 : 0;
    float hill_width_m = 60;
    field.read("altitude", altitude_m, altitudes);
    field.read("relief", relief_m, {0, limits::altitude_m, "metres"});
    field.read("hill-width", hill_width_m, {1, limits::field_side_m, "metres"});
    if (map) {
        const Location where = field.location("height-map");
        const Source image =
            sources.open_beside(field.place("height-map").origin->key, *map, where);
        return [=] { return Terrain::height_map(area, altitude_m, relief_m, image, where); };
    }
    if (relief_m == 0) return [=] { return Terrain(altitude_m); };
    model.hills = [=](std::uint64_t seed) {
        return Terrain::hills(area, altitude_m, relief_m, hill_width_m, seed);
    };
    return [hills = model.hills, seed = model.seed] { return hills(seed); };
}

Scenery read_scenery(const Element& element, Sources& sources) {
    const Location where = element.location("model");
    Scenery scenery{
        sources
            .open_beside(element.place("model").origin->key, element.required_text("model"), where)
            .key,
        where, read_point(element, "x", "y")};
    element.read("z", scenery.above_ground_m, altitudes);
    element.read("heading", scenery.heading_degrees, {-360, 360, "degrees"});
    element.read("scale", scenery.scale, {1e-6, 1e6});
    return scenery;
}

}  // namespace skittish
