#include "world/scenario/itinerary.hpp"

#include <limits>

#include "common/limits.hpp"

namespace skittish {

Itinerary read_itinerary(const xml::Element& group, std::uint32_t count, const Box& bounds) {
    constexpr xml::Range moments{0, limits::duration_s, "seconds"};
    Itinerary itinerary;
    const std::vector<xml::Element> goals = group.children({"goal"});
    for (const xml::Element& element : goals) {
        // A herd needs about a square metre an animal.
        Itinerary::Goal goal{.radius_m =
                                 std::max(1.0F, 0.7F * std::sqrt(static_cast<float>(count)))};
        if (&element == &goals.back()) goal.stay_s = std::numeric_limits<float>::infinity();
        element.read("x", goal.place.x,
                     {bounds.low.x, bounds.high.x, "a place in the field, in metres"});
        element.read("y", goal.place.y,
                     {bounds.low.y, bounds.high.y, "a place in the field, in metres"});
        element.read("radius", goal.radius_m, {0.05, limits::reach_m, "metres"});
        element.read("speed", goal.m_per_s, {0.01, 50, "metres a second"});
        element.read("at", goal.from_s, moments);
        element.read("stay", goal.stay_s, moments);
        if (group.name() == "animal" && !group.children({"waypoint"}).empty())
            element.fail({}, "expected waypoints or a goal, but not both");
        itinerary.goals.push_back(goal);
    }
    for (const xml::Element& element : group.children({"deed"})) {
        const auto [deed, lasts_s] =
            keepers_deeds.at(element.required_choice("do", keepers_deed_names));
        Itinerary::Act act{0, deed, lasts_s};
        element.read("at", act.at_s, moments);
        element.read("for", act.lasts_s, moments);
        itinerary.acts.push_back(act);
    }
    return itinerary;
}

}  // namespace skittish
