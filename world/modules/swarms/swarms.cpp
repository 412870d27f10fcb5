// How swarms join a scenario and its ticks.
#include <fmt/core.h>

#include "common/text.hpp"
#include "world/module.hpp"
#include "world/modules/swarms/swarm.hpp"
#include "world/scenario/elements.hpp"
#include "world/schedule.hpp"

namespace skittish {
namespace {

Group read_swarm(const xml::Element& element, const Box& field, Sources& sources) {
    Group group{.flying = true};
    group.count =
        static_cast<std::uint32_t>(element.count("count", 0, limits::fliers).value_or(30));
    read_stance(element, group);
    read_centre(element, field, group);
    // Settings reads these too. Here a misspelt name is told from all that a swarm can have.
    flight::Orders orders = flight::read_orders(element, sources);
    flight::read_order_values(element, orders);
    return group;
}

/// The second swarm, if it has no name, answers to "swarm-2".
xml::Node changeable_part_of_swarm(xml::Node swarm, std::size_t number) {
    constexpr auto fixed =
        std::to_array<std::string_view>({"species", "brain", "count", "heading", "pace"});
    std::erase_if(swarm.attributes,
                  [&](const xml::Attribute& one) { return index_of(fixed, one.name).has_value(); });
    std::erase_if(swarm.children, [](const xml::Node& child) { return child.name != "waypoint"; });
    if (number > 0 && swarm.find("name") == nullptr)
        swarm.set("name", fmt::format("swarm-{}", number + 1), swarm.place);
    return swarm;
}

constexpr GroupKind swarm_kind{
    .element = "swarm",
    .usual_species = "bee",
    .read = read_swarm,
    .changeable_part = changeable_part_of_swarm,
    .read_structure =
        [](const xml::Element& element, Sources& sources, Bag& bag) {
            bag.edit<flight::AllOrders>().all.push_back(flight::read_orders(element, sources));
        },
    .read_values =
        [](const xml::Element& element, std::size_t number, Bag& bag) {
            flight::read_order_values(element, bag.edit<flight::AllOrders>().all[number]);
        }};

void launch_swarms(const Context& context, const flight::Swarming& herd, const Model& model,
                   const flight::AllOrders& orders, flight::Swarms& swarms) {
    for (const Group& group : model.groups) {
        if (group.flying)
            swarms.all.emplace_back(context, orders.all[swarms.all.size()], herd,
                                    Span{group.first, group.end()});
    }
}

void choose_moods(const flight::Feeling& herd, const flight::AllOrders& orders,
                  flight::Swarms& swarms) {
    for (std::size_t i = 0; i < swarms.all.size(); ++i) swarms.all[i].feel(orders.all[i], herd);
}

void fly_swarms(const Context& context, const flight::Swarming& herd,
                const flight::AllOrders& orders, flight::Swarms& swarms) {
    for (std::size_t i = 0; i < swarms.all.size(); ++i) {
        if (swarms.all[i].ids().size() > 0) swarms.all[i].fly(context, orders.all[i], herd);
    }
}

void add_swarm_phases(Schedule& schedule) {
    if (std::ranges::none_of(schedule.model().groups, &Group::flying)) return;
    schedule.look_everywhere();
    schedule.keep<flight::Swarms>();
    schedule.at(Hook::start).once("moving", launch_swarms);
    schedule.at(Hook::sense).once("errands", choose_moods);
    schedule.at(Hook::move).once("moving", fly_swarms);
}

}  // namespace

extern const Module swarms_module{
    .scenario_element = "swarm", .group_kind = &swarm_kind, .add_phases = add_swarm_phases};

}  // namespace skittish
