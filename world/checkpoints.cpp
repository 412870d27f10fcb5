// A world as a checkpoint, and as a hash. Neither shows how the animals are stored.
#include <fmt/core.h>

#include <mutex>

#include "world/modules/generations/genes.hpp"
#include "world/weathering.hpp"
#include "world/world.hpp"

namespace skittish {
namespace {

constexpr std::size_t animals_in_a_chunk = 65'536;

bool is_gone(const Herd& herd, Slot slot) {
    return values_of<col::posture>(herd)[slot] == Posture::absent;
}

std::uint64_t content_of(const Chunk& chunk) {
    std::uint64_t content = 0;
    for (const auto& [name, array] : chunk.arrays)
        content += scrambled(key_of(name) + scrambled(key_of(text_of(array.bytes))));
    return content;
}

Digest digest_of_animals(const Herd& herd, const Journeys& journeys, const Threads& threads) {
    constexpr std::size_t at_a_time = 1024;
    const Span owned{0, static_cast<std::uint32_t>(herd.owned())};
    Digest all;
    std::mutex adding;
    threads.for_ranges((owned.size() + at_a_time - 1) / at_a_time, owned.size(),
                       [&](std::size_t begin, std::size_t end) {
                           Digest some;
                           std::vector<std::uint64_t> sums(at_a_time);
                           for (std::size_t part = begin; part < end; ++part) {
                               const Span slots =
                                   owned.within(part * at_a_time, (part + 1) * at_a_time);
                               herd.sum_up(slots, sums);
                               for (Slot slot = slots.begin; slot < slots.end; ++slot) {
                                   const AnimalId id = herd.ids()[slot];
                                   Chunk ways;
                                   if (journeys.has_any(id)) journeys.save({&id, 1}, ways);
                                   if (!is_gone(herd, slot))
                                       some.add(id, sums[slot - slots.begin] + content_of(ways));
                               }
                           }
                           const std::scoped_lock lock(adding);
                           all += some;
                       });
    return all;
}

bool is_born(const Model& model, const State& state, AnimalId id) {
    return id >= model.animals && !state.scripted.paths.contains(id);
}

/// What takes more than one column's bounds to see.
bool is_possible(const Model& model, const State& state, Slot slot, bool has_outside) {
    if (is_gone(state.herd, slot)) return false;
    const View<Reads<col::species, col::mover, col::brain, col::born_with, col::choice,
                     col::brain_state, col::velocity, col::pond, col::traits>>
        herd(state.herd);
    const Settings& settings = state.settings;
    const std::uint16_t brain = herd[col::brain][slot];
    if (herd.id(slot) >= state.next_id ||
        herd[col::species][slot] >= settings.conditions().species.size() ||
        herd[col::pond][slot] >=
            static_cast<float>(std::max<std::size_t>(state.land->water_count(), 1)))
        return false;
    const Species& species = settings.conditions().species[herd[col::species][slot]];
    for (std::size_t row = 0; row < species.traits.size(); ++row) {
        const float value = herd[col::traits][row][slot];
        if (value < species.traits[row].low || value > species.traits[row].high) return false;
    }
    const bool breeds = species.breeds && herd[col::mover][slot] == Mover::legs;
    if (breeds != (value_of(state.herd, col::sex, slot) != Sex::unknown) ||
        (!breeds && is_born(model, state, herd.id(slot))))
        return false;
    if (state.scripted.paths.contains(herd.id(slot)) != (herd[col::mover][slot] == Mover::script))
        return false;
    if (herd[col::mover][slot] == Mover::script)
        return brain == no_brain && herd[col::born_with][slot] == no_brain;
    if (length(herd[col::velocity][slot]) > 1e4F ||
        herd[col::born_with][slot] >= settings.scenario_brains().size())
        return false;
    if (brain == outside_brain) return has_outside && herd[col::choice][slot] < action_names.size();
    if (brain >= settings.brains().size()) return false;
    const brain::Program& program = settings.brains()[brain];
    for (std::size_t row = 0; row < program.state_rows; ++row) {
        if (!herd[col::brain_state].has(row) ||
            !program.is_possible(row, herd[col::brain_state][row][slot]))
            return false;
    }
    return herd[col::choice][slot] < program.choices.size();
}

/// Whichever band had them, those that were born go to the band that they now stand in.
void drop_the_born(const Model& model, State& state) {
    std::vector<Slot> others;
    for (Slot slot = 0; slot < state.herd.size(); ++slot) {
        if (!is_born(model, state, state.herd.ids()[slot])) others.push_back(slot);
    }
    state.herd.rearrange(others);
}

void adopt_the_born(const Chunk& chunk, const Model& model, const Bands& bands, State& state) {
    const std::vector<AnimalId> ids = chunk.get<AnimalId>("id");
    const std::vector<float> y = chunk.get<float>(std::string(col::position.name) + "_y");
    std::vector<AnimalId> here;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (is_born(model, state, ids[i]) && bands.at(y[i]) == bands.own() &&
            state.herd.slot_of(ids[i]) == no_slot)
            here.push_back(ids[i]);
    }
    state.herd.add(here);
}

/// Takes the animals of a chunk, and adds their slots to `kept`.
void restore_animals(const Chunk& chunk, const Model& model, const Bands& bands,
                     Herd::Strangers strangers, State& state, std::vector<Slot>& kept) {
    state.herd.check(chunk);
    const std::vector<AnimalId> ids = chunk.get<AnimalId>("id");
    if (!ids.empty() && ids.back() >= state.next_id)
        throw Malformed(fmt::format("there is no animal {}", ids.back()));
    if (model.has_births) adopt_the_born(chunk, model, bands, state);
    const std::vector<Slot> slots = state.herd.unpack(chunk, strangers);
    kept.insert(kept.end(), slots.begin(), slots.end());
    Journeys journeys;
    journeys.restore(chunk);
    for (const auto& [key, journey] : journeys.all) {
        if (!std::ranges::binary_search(ids, key.first)) throw Malformed("a journey has no animal");
    }
    journeys.keep_only_those_of(state.herd);
    state.journeys.all.merge(journeys.all);
}

/// Each of the scenario's animals that is here must be of its group's kind. Unless the world is
/// only a region, each whose carcass would last must be among the slots that the checkpoint has
/// `kept`.
void require_groups(const Model& model, const Herd& herd, std::span<const Slot> kept,
                    bool is_region) {
    const View<Reads<col::species, col::mover>> animals(herd);
    std::vector<bool> is_kept(herd.size());
    for (const Slot slot : kept) is_kept[slot] = true;
    for (const Group& group : model.groups) {
        for (const Slot slot : herd.by_id({group.first, group.end()})) {
            if ((!is_kept[slot] && !is_region && !model.breeds(group)) ||
                animals[col::species][slot] != group.species ||
                animals[col::mover][slot] != group.mover())
                throw Malformed(
                    fmt::format("it does not have the scenario's animal {}", animals.id(slot)));
        }
    }
}

void require_possible(const Model& model, const State& state, std::span<const Cloud> clouds) {
    const bool has_outside = state.has_had<input::HandOutside>();
    for (Slot slot = 0; slot < state.herd.size(); ++slot) {
        if (!is_possible(model, state, slot, has_outside))
            throw Malformed(
                fmt::format("animal {} is in an impossible state", state.herd.ids()[slot]));
    }
    // The strongest wind carries a puff less far than this before it has faded.
    constexpr Box sky = Box{}.grown(1e7F);
    for (const Cloud& cloud : clouds) {
        if (!sky.contains(cloud.centre) || !std::isfinite(cloud.peak * cloud.falloff_per_m2) ||
            cloud.species >= state.settings.conditions().species.size())
            throw Malformed("it has an impossible puff of scent");
    }
}

}  // namespace

/// What every band has alike.
Chunk World::global_chunk() const {
    Chunk chunk;
    chunk.put("next_id", std::vector{state_.next_id});
    if (model_->has_births) {
        chunk.put("placed", placed());
        chunk.put("at_limit", std::vector{static_cast<std::uint8_t>(at_limit())});
    }
    state_.air.save_drift(chunk);
    state_.grass.save_growth(chunk);
    schedule_->save_modules(state_.modules, chunk);
    return chunk;
}

void World::save_region(const ChunkSink& sink, const Box& region) const {
    if (bands_.own() == 0) sink(global_chunk());
    std::vector<Slot> slots;
    const auto send_animals = [&] {
        Chunk chunk = herd().pack(slots, Keep::percept);
        state_.journeys.save(chunk.get<AnimalId>("id"), chunk);
        sink(std::move(chunk));
        slots.clear();
    };
    const View<Reads<col::position, col::posture>> animals(herd());
    for (const Slot slot : herd().by_id()) {
        if (animals[col::posture][slot] != Posture::absent &&
            region.contains(animals[col::position][slot]))
            slots.push_back(slot);
        if (slots.size() == animals_in_a_chunk) send_animals();
    }
    if (!slots.empty()) send_animals();
    const Conditions& conditions = settings().conditions();
    const ScentReach is_smelt_at(conditions);
    const double ground_c = conditions.weather.temperature_at(time_s());
    state_.air.save_puffs(sink, [&](const Puff& puff) {
        const Vec2 place{static_cast<float>(puff.x), static_cast<float>(puff.y)};
        return region.contains(place) ||
               is_smelt_at(cloud_of(puff, time_s(), conditions.diffusion, ground_c,
                                    conditions.weather.lapse_c_per_m),
                           length(region.nearest(place) - place));
    });
    state_.grass.save_cells(sink, region);
}

/// Where births take ids too, only the checkpoint knows which ones the placed animals had.
void World::take_earlier(std::span<const Input> earlier, const Chunk& global) {
    std::vector<AnimalId> next_id(1);
    global.fill("next_id", next_id);
    const bool has_births = model_->has_births;
    const auto listed = has_births ? global.get<AnimalId>("placed") : std::vector<AnimalId>();
    if (has_births && (next_id[0] < model_->animals || next_id[0] > limits::animals))
        throw Malformed("it has an impossible number of animals");
    for (const Input& input : earlier) {
        state_.tick = input.tick;
        apply_due_events();
        if (has_births) {
            const std::size_t number = placed().size();
            const bool places = input.kind == Input::place && number < listed.size();
            if (places &&
                (listed[number] >= next_id[0] || !is_born(*model_, state_, listed[number])))
                throw Malformed("it has an impossible placed animal");
            state_.next_id = places ? listed[number] : next_id[0];
        }
        apply(input);
    }
    if (has_births ? placed() != listed : next_id[0] != state_.next_id)
        throw Malformed("it has another number of animals than its scenario and inputs");
    state_.next_id = next_id[0];
}

void World::restore(Tick tick, const ChunkSource& source, std::span<const Input> earlier) try {
    const std::optional<Chunk> global = source();
    if (!global) throw Malformed("it is empty");
    if (model_->has_births) {
        drop_the_born(*model_, state_);
        state_.ending.at_limit =
            global->get<std::uint8_t>("at_limit") == std::vector<std::uint8_t>{1};
    }
    take_earlier(earlier, *global);
    state_.tick = tick;
    apply_due_events();
    start_tick();

    state_.journeys = {};
    state_.air.restore_drift(*global);
    state_.grass.restore_growth(*global);
    schedule_->restore_modules(state_.modules, *global);
    std::vector<Slot> kept;
    while (const std::optional<Chunk> chunk = source()) {
        if (chunk->arrays.contains("id"))
            restore_animals(*chunk, *model_, bands_,
                            is_region_ ? Herd::Strangers::add : Herd::Strangers::ignore, state_,
                            kept);
        state_.air.restore_puffs(*chunk, bands_.own_ground());
        state_.grass.restore_cells(*chunk);
    }
    std::ranges::sort(kept);
    if (std::ranges::adjacent_find(kept) != kept.end()) throw Malformed("it has an animal twice");
    require_groups(*model_, herd(), kept, is_region_);
    state_.herd.rearrange(kept);
    require_possible(*model_, state_, clouds());
    tidy();
    schedule_->at_end().run(scene(), timer_);
} catch (const Malformed& error) {
    throw Malformed(
        fmt::format("the checkpoint of tick {} cannot be right: {}", tick, error.what()));
}

std::string World::hash() const {
    Digest own = digest_of_animals(herd(), state_.journeys, machine_.threads);
    own += state_.air.digest();
    own += state_.grass.digest();
    Digest all;
    for (const Digest& part : bands_.pool_items(std::vector{own})) all += part;
    all.add(key_of("world"), scrambled(tick()) + content_of(global_chunk()));
    return all.text();
}

}  // namespace skittish
