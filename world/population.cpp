#include "world/population.hpp"

#include <fmt/core.h>

#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "world/brains.hpp"

namespace skittish {
namespace {

/// A scripted animal faces along its first leg, and any other as the seed says.
Vec2 first_heading(const Model& model, const Group& group, std::uint64_t seed, AnimalId id) {
    if (group.heading_degrees && (!model.random_placement || group.mover() != Mover::legs))
        return portable::direction(portable::radians(*group.heading_degrees));
    const Vec2 any =
        portable::direction(2 * portable::pi * draw(seed, Purpose::placement, id, 0)[0]);
    return group.waypoints.size() > 1
               ? unit(group.waypoints[1].place - group.waypoints[0].place, any)
               : any;
}

/// Adds these animals, whose ids must rise.
void bring_to_life(const Scene& scene, const StartingPlaces& start) {
    const Context& context = scene.context;
    State& state = scene.state;
    const Slot first = state.herd.add(start.ids);
    const Newborn herd(state.herd);
    const NewBrain brains(state.herd);
    auto group = scene.model.groups.begin();
    for (Slot i = 0; i < start.ids.size(); ++i) {
        while (start.ids[i] >= group->end()) ++group;
        const Slot slot = first + i;
        const float ground_m = context.land.terrain.height_at(start.places[i]);
        const float z =
            group->scripted() ? ground_m : std::max(group->z.value_or(ground_m), ground_m);
        give_birth(context, herd, slot,
                   {group->species, group->mover(), start.places[i], z,
                    first_heading(scene.model, *group, state.seed, start.ids[i])});
        herd[col::strength][slot] = group->strength;
        herd[col::pace][slot] *= group->pace;
        const auto brain = group->scripted() ? no_brain : static_cast<std::uint16_t>(group->brain);
        brains[col::born_with][slot] = brain;
        start_brain(state, brains, slot, brain);
    }
}

/// Animals with the same key can share a cohort.
std::uint64_t kind_key(const Census::Columns& herd, Slot slot) {
    const std::uint64_t species = herd[col::species][slot];
    return (species << 8U | index(herd[col::mover][slot])) << 16U | herd[col::brain][slot];
}

}  // namespace

void populate(const Scene& scene, const StartingPlaces& walkers) {
    StartingPlaces fliers;
    for (const Group& group : scene.model.groups) {
        if (group.scripted()) scene.state.scripted.paths[group.first] = &group.waypoints;
        for (AnimalId id = group.first; id < group.end() && group.flying; ++id)
            fliers.ids.push_back(id);
    }
    fliers.places.resize(fliers.ids.size());
    scene.state.next_id = scene.model.animals;
    bring_to_life(scene, walkers);
    if (!fliers.ids.empty()) bring_to_life(scene, fliers);
}

void number_births(std::span<Birth> births, const Bands& bands, AnimalId& next_id) {
    const auto order = [](const Birth& birth) {
        return std::tuple(birth.species, birth.mother, birth.place_in_litter);
    };
    std::vector<Birth> all = bands.pool_items(std::vector(births.begin(), births.end()));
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

void regroup_slots(Herd& herd) {
    const View<Census::Columns, Reads<col::posture>> animals(herd);
    std::vector<Slot> kept;
    for (Slot slot = 0; slot < herd.size(); ++slot) {
        if (animals[col::posture][slot] != Posture::absent) kept.push_back(slot);
    }
    std::ranges::stable_sort(kept, {}, [&](Slot slot) { return kind_key(animals, slot); });
    herd.rearrange(kept);
}

void tidy_slots(Herd& herd) {
    constexpr float row_m = 15;
    const View<Census::Columns, Reads<col::posture, col::position>> animals(herd);
    std::vector<std::pair<std::uint64_t, AnimalId>> keyed;
    keyed.reserve(herd.size());
    for (Slot slot = 0; slot < herd.size(); ++slot) {
        if (animals[col::posture][slot] == Posture::absent) continue;
        const auto along = [](float metres, float cell_m) {
            return static_cast<std::uint16_t>(floor_to_int(metres / cell_m) + 0x8000);
        };
        const Vec2 place = animals[col::position][slot];
        const std::uint64_t key = kind_key(animals, slot) << 16U | along(place.y, row_m);
        keyed.emplace_back(key << 16U | along(place.x, row_m / Strips::columns_per_strip),
                           animals.id(slot));
    }
    std::ranges::sort(keyed);
    std::vector<Slot> order(keyed.size());
    std::ranges::transform(keyed, order.begin(),
                           [&](const auto& one) { return herd.slot_of(one.second); });
    keyed = {};
    herd.rearrange(order);
}

}  // namespace skittish
