#include <fmt/core.h>

#include <limits>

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
    group.has_size = element.has("width") || element.has("depth") || element.has("radius");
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

std::vector<Goal> read_goals(const Element& group, std::uint32_t count, const Box& bounds) {
    constexpr std::string_view unit = "a place in the field, in metres";
    std::vector<Goal> goals;
    const std::vector<Element> elements = group.children({"goal"});
    for (const Element& element : elements) {
        // A herd needs about a square metre an animal.
        Goal goal{.radius_m = std::max(1.0F, 0.7F * std::sqrt(static_cast<float>(count)))};
        if (&element == &elements.back()) goal.stay_s = std::numeric_limits<float>::infinity();
        element.read("x", goal.place.x, {bounds.low.x, bounds.high.x, unit});
        element.read("y", goal.place.y, {bounds.low.y, bounds.high.y, unit});
        element.read("radius", goal.radius_m, {0.05, limits::reach_m, "metres"});
        element.read("speed", goal.m_per_s, {0.01, 50, "metres a second"});
        element.read("at", goal.from_s, run_times);
        element.read("stay", goal.stay_s, run_times);
        if (group.name() == "animal" && !group.children({"waypoint"}).empty())
            element.fail({}, "expected waypoints or a goal, but not both");
        goals.push_back(goal);
    }
    return goals;
}

}  // namespace

void read_stance(const Element& element, Group& group) {
    group.heading_degrees = element.number("heading", {-360, 360, "degrees"});
    element.read("pace", group.pace, {0, 10});
}

void read_centre(const Element& element, const Box& bounds, Group& group) {
    constexpr std::string_view unit = "a place in the field, in metres";
    element.read("x", group.centre.x, {bounds.low.x, bounds.high.x, unit});
    element.read("y", group.centre.y, {bounds.low.y, bounds.high.y, unit});
}

Group read_group(const Element& element, const Box& bounds) {
    Group group;
    group.centre = read_point(element, "x", "y");
    group.has_centre = element.has("x") || element.has("y");
    group.z = element.number("z", {altitudes.low, 2 * altitudes.high, "metres"});
    read_stance(element, group);
    if (element.name() == "herd") {
        read_herd(element, group);
    } else {
        group.waypoints = read_waypoints(element, group.centre);
    }
    element.read("strength", group.strength, {0, 1});
    group.goals = read_goals(element, group.count, bounds);
    if (!group.scripted()) read_centre(element, bounds, group);
    return group;
}

}  // namespace skittish
