// How founders and newborns start their lives.
#include "world/modules/generations/births.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "common/text.hpp"
#include "world/population.hpp"

namespace skittish {
namespace {

/// Gives an animal that has its sex and its place the rest of what it is born with.
void begin_life(const Context& context, const State& state, const Bearing& herd, Slot slot,
                Slot mother) {
    const LifeCycle& life = life_of(context, herd[col::species][slot]);
    inherit(context, herd, slot, mother);
    take_shape(context, herd, slot);
    start_brain(state, herd, slot, herd[col::brain][mother == no_slot ? slot : mother]);
    herd[col::adult_pace][slot] = herd[col::pace][slot];
    herd[col::span_s][slot] =
        herd.own(life.span_s, slot) *
        (0.75F + 0.5F * draw(context.seed, Purpose::life, herd.id(slot), 0)[0]);
}

/// The sexes take turns by id, so even a few founders come in the right shares.
Sex sex_in_turn(AnimalId id, double males) {
    return std::floor((id + 1.0) * males) > std::floor(id * males) ? Sex::male : Sex::female;
}

/// Founders are grown, and at every stage of life, so that they neither breed nor die all at once.
void start_founder(const Context& context, const State& state, const Bearing& herd, Slot slot,
                   Sex given) {
    const AnimalId id = herd.id(slot);
    const LifeCycle& life = life_of(context, herd[col::species][slot]);
    herd[col::sex][slot] = given != Sex::unknown ? given : sex_in_turn(id, life.males.usual);
    herd[col::family][slot] = id;
    begin_life(context, state, herd, slot, no_slot);
    const std::array<float, 4> chance = draw(context.seed, Purpose::life, id, 0);
    const float grown_s = herd.own(life.matures_s, slot);
    herd[col::age_s][slot] =
        std::ceil(grown_s + chance[1] * 0.75F * std::max(herd[col::span_s][slot] - grown_s, 0.0F));
    if (herd[col::sex][slot] == Sex::female)
        herd[col::wait_s][slot] = chance[2] * herd.own(life.rest_s, slot);
}

/// Ends each pregnancy that is due. A mother bears only the young that leave her some reserves.
std::vector<Birth> list_births(const Context& context, const Bearing& herd, const Census& census,
                               std::vector<Slot>& mothers) {
    std::vector<Birth> births;
    for (const Cohort& cohort : census.cohorts) {
        const Species& species = context.conditions.species[cohort.species];
        for (Slot slot = cohort.begin; slot < cohort.end && species.breeds; ++slot) {
            if (herd[col::mate][slot] == no_animal || herd[col::wait_s][slot] > 0 ||
                herd[col::alive][slot] == 0)
                continue;
            mothers.push_back(slot);
            const auto& life = species.modules.get<LifeCycle>();
            const auto litter = static_cast<std::uint32_t>(
                herd.own(life.litter, slot) +
                draw(context.seed, Purpose::litter, herd.id(slot), context.tick)[0]);
            const float cost = herd.own(life.cost, slot);
            for (std::uint32_t i = 0; i < litter && condition_of(context, herd, slot) > cost; ++i) {
                herd[col::fasted_s][slot] += cost * herd.own(species.needs.starves_s, slot);
                births.push_back(
                    {.mother = herd.id(slot), .place_in_litter = i, .species = cohort.species});
            }
        }
    }
    return births;
}

/// Where a species has a capacity, every litter has the same chance of the room that is left.
void keep_to_capacity(const Context& context, const Bands& bands, const Census& census,
                      std::vector<Birth>& births) {
    for (const Species& species : context.conditions.species) {
        const auto* const life = species.modules.find<LifeCycle>();
        if (life == nullptr || life->capacity == 0) continue;
        const auto due = static_cast<double>(bands.sum(static_cast<std::uint64_t>(
            std::ranges::count(births, species.number, &Birth::species))));
        const double room = static_cast<double>(life->capacity) -
                            static_cast<double>(bands.sum(census.living[species.number].size()));
        std::erase_if(births, [&](const Birth& birth) {
            return birth.species == species.number &&
                   draw(context.seed, Purpose::litter, birth.mother, context.tick)[1] * due >= room;
        });
    }
}

/// Beside its mother or, if the species scatters its young, anywhere in a disc round her. It is
/// never across a barrier from her.
Birthplace birthplace_of(const Context& context, const Bearing& herd, AnimalId id, Slot mother) {
    constexpr std::uint32_t tries = 16;
    const Vec2 here = herd[col::position][mother];
    const float radius_m = herd[col::radius_m][mother];
    const float scatter_m =
        herd.own(life_of(context, herd[col::species][mother]).scatter_m, mother);
    const Barriers& barriers = context.land.barriers;
    Vec2 offset;
    for (std::uint32_t attempt = 0; attempt <= tries; ++attempt) {
        const std::array<float, 4> chance = draw(context.seed, Purpose::birthplace, id, attempt);
        const Vec2 way = portable::direction(2 * portable::pi * chance[0]);
        // Two bodies on one spot could not tell which way to part.
        offset = way * (attempt < tries ? std::max(scatter_m * std::sqrt(chance[1]), 2 * radius_m)
                                        : radius_m / 4);
        if (barriers.has_room(here + offset, radius_m) && barriers.is_clear(here, offset, 0)) break;
    }
    return {herd[col::species][mother], Mover::legs, here + offset,
            context.land.terrain.height_at(here + offset), herd[col::heading][mother]};
}

void bear(const Context& context, State& state, const Bearing& herd, Slot slot, Slot mother) {
    const AnimalId id = herd.id(slot);
    const Species& species = context.conditions.species[herd[col::species][mother]];
    give_birth(context, herd, slot, birthplace_of(context, herd, id, mother));
    const bool is_male = draw(context.seed, Purpose::life, id, 0)[3] <
                         herd.own(species.modules.get<LifeCycle>().males, mother);
    herd[col::sex][slot] = is_male ? Sex::male : Sex::female;
    herd[col::mother][slot] = herd.id(mother);
    herd[col::father][slot] = herd[col::mate][mother];
    herd[col::family][slot] = herd[col::family][mother];
    herd[col::generation][slot] = herd[col::generation][mother] + 1;
    herd[col::born_with][slot] = herd[col::born_with][mother];
    begin_life(context, state, herd, slot, mother);
    grow(context, herd, slot);
    herd[col::fasted_s][slot] =
        (1 - condition_of(context, herd, mother)) * herd.own(species.needs.starves_s, slot);

    Descent descent{
        id, herd.id(mother), herd[col::father][slot], species.number, herd[col::sex][slot], {}};
    for (std::size_t gene = 0; gene < genes_of(species).size(); ++gene)
        descent.genes.at(gene) = herd[col::traits][gene][slot];
    state.births.add(descent);
}

}  // namespace

void start_lives(const Context& context, const Model& model, const State& state,
                 const Bearing& herd) {
    for (std::size_t i = 0; i < model.groups.size(); ++i) {
        const Group& group = model.groups[i];
        if (!model.breeds(group)) continue;
        for (const Slot slot : herd.by_id({group.first, group.end()}))
            start_founder(context, state, herd, slot,
                          model.modules.get<FoundersSexes>().by_group[i]);
    }
}

void renew_herd(const Context& context, const Model& model, const Bands& bands, State& state,
                Census& census) {
    if (!ends_a_beat(context)) return;
    census.update(state.herd, context.conditions.species.size());
    std::vector<Slot> mothers;
    std::vector<Birth> births = list_births(context, state.herd, census, mothers);
    keep_to_capacity(context, bands, census, births);
    const std::uint64_t due = bands.sum(births.size());
    if (due > 0 && (bands.sum(census.living_count()) + due > model.population_limit ||
                    due > limits::animals - state.next_id)) {
        state.ending.at_limit = true;
        births.clear();
    }
    if (due > 0) number_births(births, bands, state.next_id);
    std::ranges::sort(births, {}, &Birth::id);
    std::vector<AnimalId> ids(births.size());
    std::ranges::transform(births, ids.begin(), &Birth::id);
    if (!ids.empty()) state.herd.add(ids);

    const Bearing herd(state.herd);
    for (const Birth& birth : births)
        bear(context, state, herd, herd.slot_of(birth.id), herd.slot_of(birth.mother));
    for (const Slot slot : mothers) {
        herd[col::mate][slot] = no_animal;
        herd[col::mates_values].clear(slot);
        herd[col::wait_s][slot] = herd.own(life_of(context, herd[col::species][slot]).rest_s, slot);
    }
    if (ids.empty() && !index_of(herd[col::posture], Posture::absent)) return;
    regroup_slots(state.herd);
    state.journeys.keep_only_those_of(state.herd);
    census.update(state.herd, context.conditions.species.size());
}

}  // namespace skittish
