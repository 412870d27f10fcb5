#include "world/modules/swarms/orders.hpp"

#include <fmt/core.h>

#include <ranges>

#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish::flight {
namespace {

constexpr xml::Range flying_places{-limits::reach_m, limits::reach_m, "metres"};
constexpr xml::Range flying_heights{-limits::altitude_m, 2 * limits::altitude_m, "metres"};
constexpr Vec3 laws_box{300, 350, 300};

/// A new mood brings its own values, so those that were given for the last are dropped.
void read_mood(const xml::Element& swarm, Orders& orders) {
    std::vector<std::string_view> choices(mood_names.begin(), mood_names.end());
    choices.emplace_back("auto");
    const std::optional<std::size_t> chosen = swarm.choice("mood", choices);
    if (!chosen) return;
    orders.mood =
        *chosen < mood_names.size() ? std::optional(static_cast<Mood>(*chosen)) : std::nullopt;
    orders.adjustments = {};
}

void read_box(const xml::Element& swarm, Orders& orders) {
    constexpr xml::Range sides{0.1, limits::field_side_m, "metres"};
    swarm.read("x", orders.centre.x, flying_places);
    swarm.read("y", orders.centre.y, flying_places);
    orders.floor_m = swarm.number("z", flying_heights);
    swarm.read("unit", orders.unit_m, {0.001, 10, "metres"});
    orders.size_m = laws_box * orders.unit_m;
    swarm.read("width", orders.size_m.x, sides);
    swarm.read("depth", orders.size_m.y, sides);
    swarm.read("height", orders.size_m.z, sides);
}

void read_leader(const xml::Element& swarm, Orders& orders) {
    const std::string text = lower_case(swarm.text("leader").value_or(""));
    if (text.empty()) return;
    if (text == "stop" || text == "roam") {
        orders.stopped = text == "stop";
        orders.held_at.reset();
        return;
    }
    constexpr std::string_view expected = "expected roam, stop, or a place such as 2 -1.5 4";
    std::vector<float> place;
    for (const auto word : std::views::split(text, ' ')) {
        if (word.empty()) continue;
        const auto number = parse_number(std::string_view(word.begin(), word.end()));
        if (!number || std::abs(*number) > flying_heights.high)
            swarm.fail("leader", std::string(expected));
        place.push_back(static_cast<float>(*number));
    }
    if (place.size() != 3) swarm.fail("leader", std::string(expected));
    orders.stopped = false;
    orders.held_at = {place[0], place[1], place[2]};
}

void read_script(const xml::Element& swarm, Orders& orders) {
    Orders::Waypoint point{0, orders.centre, std::nullopt};
    for (const xml::Element& element : swarm.children({"waypoint"})) {
        const bool first = orders.script.empty();
        const double time_s = element.number("t", {0, limits::duration_s, "seconds"})
                                  .value_or(first ? 0 : point.time_s + 10);
        if (!first && time_s < point.time_s + 1e-3) {
            element.fail("t", fmt::format("expected later than {}, the time of the waypoint before",
                                          point.time_s));
        }
        point.time_s = time_s;
        element.read("x", point.place.x, flying_places);
        element.read("y", point.place.y, flying_places);
        if (const auto z = element.number("z", flying_heights)) point.z = static_cast<float>(*z);
        orders.script.push_back(point);
    }
}

}  // namespace

Airspace Orders::airspace(const Landscape& land) const {
    const Box& field = land.barriers.bounds();
    const Vec2 half = size_m.plan() * 0.5F;
    const float low_m = floor_m.value_or(land.terrain.height_at(field.nearest(centre)));
    return {{field.nearest(centre - half), field.nearest(centre + half)}, low_m, low_m + size_m.z};
}

Orders read_orders(const xml::Element& swarm, Sources& sources) {
    const xml::Place& place = swarm.place("presets");
    Orders orders{
        .name = swarm.text("name").value_or("swarm"),
        .presets = load_presets(sources, place.origin->key,
                                swarm.text("presets").value_or("law-final"), place.location())};
    read_box(swarm, orders);
    read_script(swarm, orders);
    return orders;
}

void read_order_values(const xml::Element& swarm, Orders& orders) {
    read_mood(swarm, orders);
    const Adjustments given = read_adjustments(swarm);
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (given.at(i)) orders.adjustments.at(i) = given.at(i);
    }
    swarm.read("blend", orders.blend_s, {0, 3600, "seconds"});
    read_leader(swarm, orders);
}

}  // namespace skittish::flight
