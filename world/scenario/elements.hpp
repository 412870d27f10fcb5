#pragma once

#include <functional>

#include "common/limits.hpp"
#include "world/model.hpp"

/// The readers of a scenario's parts, which scenario.cpp puts together.
namespace skittish {

inline constexpr xml::Range altitudes{-limits::altitude_m, limits::altitude_m, "metres"};
inline constexpr xml::Range radii{0.01, limits::reach_m, "metres"};
inline constexpr xml::Range run_times{0, limits::duration_s, "seconds"};
inline constexpr auto barrier_elements =
    std::to_array<std::string_view>({"water", "rock", "tree", "wall", "fence"});

/// An attribute that is absent keeps its part of `point`.
inline Vec2 read_point(const xml::Element& element, std::string_view x, std::string_view y,
                       Vec2 point = {}) {
    constexpr xml::Range anywhere{-limits::reach_m, limits::reach_m, "metres"};
    element.read(x, point.x, anywhere);
    element.read(y, point.y, anywhere);
    return point;
}

/// The field's size and site, with nothing in it yet.
Landscape read_field(const xml::Element& field);
void read_barriers(const xml::Element& root, Landscape& land);
/// What makes the terrain. That may take a while, so it waits until the rest has proved right.
std::function<Terrain()> read_terrain(const xml::Element& field, Sources& sources, Model& model);
Scenery read_scenery(const xml::Element& element, Sources& sources);

/// A <herd> or an <animal>.
Group read_group(const xml::Element& element, const Box& bounds);
/// What any group may say of which way it faces and how fast it is, and then of where it is.
void read_stance(const xml::Element& element, Group& group);
void read_centre(const xml::Element& element, const Box& bounds, Group& group);

}  // namespace skittish
