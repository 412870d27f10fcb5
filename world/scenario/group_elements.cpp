#include <fmt/core.h>

#include "common/maths/portable.hpp"
#include "world/scenario/elements.hpp"

namespace skittish {
namespace {

using xml::Element;
using xml::Range;

/// What a herd has when it is given no size: about the spacing of sheep at pasture.
constexpr double default_room_m2 = 30;

std::vector<Waypoint> read_waypoints(const Element& animal, Vec2 start) {
    std::vector<Waypoint> path;
    for (const Element& element : animal.children({"waypoint"})) {
        const double earliest_s = path.empty() ? 0 : path.back().time_s;
        const double time_s =
            element.number("t", run_times).value_or(path.empty() ? 0 : earliest_s + 10);
        if (time_s < earliest_s)
            element.fail("t", fmt::format("expected {} or later, the time of the waypoint before",
                                          earliest_s));
        path.push_back(
            {time_s, read_point(element, "x", "y", path.empty() ? start : path.back().place)});
    }
    if (!path.empty() && path.front().time_s > 0 && (animal.has("x") || animal.has("y")))
        path.insert(path.begin(), {0, start});
    return path;
}

void read_herd(const Element& element, Group& group) {
    constexpr Range extent{0, limits::field_side_m, "metres"};
    group.count =
        static_cast<std::uint32_t>(element.count("count", 0, limits::animals).value_or(20));
    if (element.has("width") || element.has("depth")) {
        if (element.has("radius"))
            element.fail("radius", "expected a radius, or a width and a depth, but not both");
        const auto width = element.number("width", extent);
        const auto depth = element.number("depth", extent);
        group.size_m = {static_cast<float>(width.value_or(depth.value_or(0))),
                        static_cast<float>(depth.value_or(width.value_or(0)))};
    } else {
        group.radius_m = element.number("radius", extent)
                             .value_or(std::sqrt(group.count * default_room_m2 / portable::pi));
    }
}

void read_centre(const Element& element, const Box& bounds, Group& group) {
    constexpr std::string_view unit = "a place in the field, in metres";
    element.read("x", group.centre.x, {bounds.low.x, bounds.high.x, unit});
    element.read("y", group.centre.y, {bounds.low.y, bounds.high.y, unit});
}

}  // namespace

Group read_swarm(const Element& element, const Box& bounds, Sources& sources) {
    Group group{.flying = true};
    group.count =
        static_cast<std::uint32_t>(element.count("count", 0, limits::fliers).value_or(30));
    group.heading_degrees = element.number("heading", {-360, 360, "degrees"});
    element.read("pace", group.pace, {0, 10});
    read_centre(element, bounds, group);
    // Settings reads these too. Here a misspelt name is told from all that a swarm can have.
    std::ignore = flight::read_orders(element, sources);
    return group;
}

Group read_group(const Element& element, const Box& bounds) {
    Group group;
    group.centre = read_point(element, "x", "y");
    group.z = element.number("z", {altitudes.low, 2 * altitudes.high, "metres"});
    group.heading_degrees = element.number("heading", {-360, 360, "degrees"});
    if (element.name() == "herd") {
        read_herd(element, group);
    } else {
        group.waypoints = read_waypoints(element, group.centre);
    }
    element.read("strength", group.strength, {0, 1});
    element.read("pace", group.pace, {0, 10});
    group.itinerary = read_itinerary(element, group.count, bounds);
    if (!group.scripted()) read_centre(element, bounds, group);
    return group;
}

}  // namespace skittish
