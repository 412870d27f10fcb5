#include "world/population.hpp"

#include <fmt/core.h>

#include <ranges>

#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "world/brains.hpp"

namespace skittish {
namespace {

/// A scripted animal faces along its first leg, and any other as the seed says.
Vec2 first_heading(const Group& group, std::uint64_t seed, AnimalId id) {
    if (group.heading_degrees)
        return portable::direction(portable::radians(*group.heading_degrees));
    const Vec2 any =
        portable::direction(2 * portable::pi * draw(seed, Purpose::placement, id, 0)[0]);
    return group.waypoints.size() > 1
               ? unit(group.waypoints[1].place - group.waypoints[0].place, any)
               : any;
}

}  // namespace

void populate(const Scene& scene, const SetupProgress& progress) {
    const Context& context = scene.context;
    State& state = scene.state;
    const std::vector<Vec2> places = starting_places(scene.model, state.seed, progress);
    state.herd.add(0, scene.model.animals);
    state.next_id = scene.model.animals;
    const Newborn herd(state.herd);
    const NewBrain brains(state.herd);
    for (const Group& group : scene.model.groups) {
        const auto number = group.scripted() ? no_brain : static_cast<std::uint16_t>(group.brain);
        // At the start, each id is its own slot.
        for (AnimalId id = group.first; id < group.end(); ++id) {
            const float ground_m = context.land.terrain.height_at(places[id]);
            const float z =
                group.scripted() ? ground_m : std::max(group.z.value_or(ground_m), ground_m);
            give_birth(context, herd, id,
                       {group.species, group.mover(), places[id], z,
                        first_heading(group, state.seed, id)});
            herd[col::strength][id] = group.strength;
            herd[col::pace][id] *= group.pace;
            brains[col::born_with][id] = number;
            start_brain(state, brains, id, number);
        }
        if (group.scripted()) state.scripted.paths[group.first] = &group.waypoints;
    }
}

void number_births(std::span<Birth> births, const Bands& bands, AnimalId& next_id) {
    const auto order = [](const Birth& birth) {
        return std::pair(birth.mother, birth.place_in_litter);
    };
    std::vector<Birth> all = bands.pool(std::vector(births.begin(), births.end()));
    if (all.size() > largest_id - next_id)
        throw std::runtime_error(
            fmt::format("a world can have only {} animals in all its life", largest_id));
    std::ranges::sort(all, {}, order);
    for (Birth& birth : births)
        birth.id =
            next_id + static_cast<AnimalId>(std::ranges::lower_bound(all, order(birth), {}, order) -
                                            all.begin());
    next_id += static_cast<AnimalId>(all.size());
}

void tidy_slots(const Context& context, Herd& herd, Census& census) {
    constexpr Tick every = 4096;
    constexpr float row_m = 15;
    if (context.tick % every != every - 1) return;
    const View<Census::Columns, Reads<col::posture, col::position>> animals(herd);
    std::vector<std::pair<std::uint64_t, Slot>> keyed;
    keyed.reserve(herd.size());
    for (const Slot slot : herd.by_id()) {
        if (animals[col::posture][slot] == Posture::absent) continue;
        const auto along = [](float metres, float cell_m) {
            return static_cast<std::uint16_t>(floor_to_int(metres / cell_m) + 0x8000);
        };
        const Vec2 place = animals[col::position][slot];
        std::uint64_t key = animals[col::species][slot];
        key = key << 8U | index(animals[col::mover][slot]);
        key = key << 16U | animals[col::brain][slot];
        key = key << 16U | along(place.y, row_m);
        keyed.emplace_back(key << 16U | along(place.x, 1), slot);
    }
    std::ranges::sort(keyed);
    const auto order = keyed | std::views::values;
    herd.rearrange(std::vector(order.begin(), order.end()));
    census.update(herd, context.conditions.species.size());
}

}  // namespace skittish
