#include "world/world.hpp"

#include <numeric>

#include "world/bands/balance.hpp"
#include "world/bands/sharing.hpp"
#include "world/modules/generations/life_cycle.hpp"
#include "world/population.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

/// The scenario's own, unless its hills follow from the seed and this is another.
std::shared_ptr<const Landscape> land_for(const std::shared_ptr<const Model>& model,
                                          std::uint64_t seed) {
    if (seed == model->seed || !model->hills) return {model, &model->land};
    const auto land = std::make_shared<Landscape>(model->land);
    land->terrain = model->hills(seed);
    return land;
}

}  // namespace

World::World(std::shared_ptr<const Model> model, Machine machine, Bands bands, bool is_region,
             const SetupProgress& progress)
    : model_(std::move(model)),
      machine_(std::move(machine)),
      bands_(std::move(bands)),
      is_region_(is_region) {
    reset(model_->seed, progress);
}

World::World(std::shared_ptr<const Model> model, Machine machine, const SetupProgress& progress)
    : World(std::move(model), std::move(machine), Bands(), false, progress) {}

World::World(std::shared_ptr<const Model> model, Machine machine, BandExchange& exchange,
             const SetupProgress& progress)
    : World(std::move(model), std::move(machine), Bands(exchange), false, progress) {}

World World::region_of(std::shared_ptr<const Model> model, Machine machine) {
    return {std::move(model), std::move(machine), Bands(), true, {}};
}

void World::reset(std::uint64_t seed, const SetupProgress& progress) {
    state_ = {.seed = seed,
              .grass = Grass(model_->land.field),
              .settings = model_->settings,
              .land = land_for(model_, seed)};
    workspace_ = {};
    if (!first_schedule_)
        first_schedule_ = std::make_shared<const Schedule>(*model_, state_, bands_.divided());
    schedule_ = first_schedule_;
    schedule_->fit(state_.herd);
    apply_due_events();  // those at time 0 shape the animals too
    for (const Group& group : model_->groups)
        state_.reach.include(settings().conditions().species, group.species, group.mover(),
                             group.count);
    const StartingPlaces walkers =
        is_region_ ? StartingPlaces{}
                   : starting_places(*model_, seed, {bands_.own(), bands_.count()}, progress);
    populate(scene(), walkers);
    take_census();
    schedule_->start.run(scene(), timer_);

    // Every band has launched the fliers, so that each has their modules' state.
    if (bands_.own() > 0 && walkers.ids.size() < herd().size()) {
        std::vector<Slot> slots(walkers.ids.size());
        std::iota(slots.begin(), slots.end(), 0);
        state_.herd.rearrange(slots);
    }
    if (bands_.divided() || herd().size() > Cohort::largest) tidy();
}

void World::step() {
    start_tick();
    schedule_->whole_tick.run(scene(), timer_);
    end_tick();
}

void World::sense(BeforeSensing& before) {
    state_.herd.save_values(before.columns);
    before.journeys = state_.journeys;
    before.modules = state_.modules;
    sense();
}

void World::undo_sensing(const BeforeSensing& before) {
    state_.herd.restore_values(before.columns);
    state_.journeys = before.journeys;
    state_.modules = before.modules;
}

void World::act() {
    start_tick();
    schedule_->acting.run(scene(), timer_);
    end_tick();
}

void World::start_tick() {
    state_.deaths.latest.clear();
    state_.births.latest.clear();
}

void World::end_tick() {
    constexpr Tick ticks_between_tidies = 512;
    ++state_.tick;
    if (state_.tick % ticks_between_tidies == 0) {
        timer_.switch_to("index");
        tidy();
        timer_.switch_to({});
    }
    apply_due_events();
    take_census();
}

void World::tidy() {
    ++tidy_count_;
    balance_bands(bands_, state_);
    tidy_slots(state_.herd);
    take_census();
}

float World::sensing_reach_m() const { return skittish::sensing_reach_m(context(), *schedule_); }

void World::reschedule() {
    schedule_ = std::make_shared<const Schedule>(*model_, state_, bands_.divided());
    schedule_->fit(state_.herd);
}

void World::take_census() {
    workspace_.census.update(state_.herd, settings().conditions().species.size());
}

void World::apply_due_events() {
    const std::vector<Event>& events = model_->events;
    for (std::size_t& next = state_.next_event; next < events.size() && events[next].tick <= tick();
         ++next)
        change(events[next].assignment);
}

void World::change(const xml::Assignment& assignment) {
    const Conditions& conditions = state_.settings.conditions();
    const Rules rules = conditions.rules;
    if (state_.settings.set(assignment) == Settings::Change::structure || conditions.rules != rules)
        reschedule();
    state_.reach.follow(conditions.species);

    // A route depends on the gates and on the size of a body.
    workspace_.graphs.clear();
    for (auto& [key, journey] : state_.journeys.all) journey.stale = true;
    if (conditions.gates == state_.land->gates) return;
    const auto changed = std::make_shared<Landscape>(*state_.land);
    changed->hang(conditions.gates);
    state_.land = changed;
}

void World::rearrange(std::span<const Slot> slots) {
    state_.herd.rearrange(slots);
    take_census();
}

std::vector<AnimalId> World::placed() const {
    std::vector<AnimalId> ids;
    const auto& paths = state_.scripted.paths;
    for (auto next = paths.lower_bound(model_->animals); next != paths.end(); ++next)
        ids.push_back(next->first);
    return ids;
}

std::vector<AnimalId> World::handed_outside() const {
    std::vector<AnimalId> ids;
    for (const input::Stamped& stamped : state_.history) {
        if (const auto* const hand = std::get_if<input::HandOutside>(&stamped.input))
            ids.insert(ids.end(), hand->animals.begin(), hand->animals.end());
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids;
}

std::uint32_t World::birth_count() const {
    return state_.next_id - model_->animals - static_cast<std::uint32_t>(placed().size());
}

AnimalId World::family_of(AnimalId id) const {
    return at(col::sex, id) == Sex::unknown ? id : at(col::family, id);
}

Recipe World::recipe() const {
    Recipe recipe = model_->recipe;
    if (state_.seed != model_->seed)
        recipe.overrides.push_back({"scenario.seed", std::to_string(state_.seed)});
    return recipe;
}

Context World::context() const {
    return {settings().conditions(),
            *state_.land,
            machine_.threads,
            state_.reach,
            state_.seed,
            state_.tick,
            model_->tick_rate_hz,
            machine_.simd};
}

std::vector<Cloud> World::clouds() const {
    const Conditions& conditions = settings().conditions();
    std::vector<Cloud> clouds;
    state_.air.clouds(time_s(), conditions.diffusion, conditions.weather, machine_.threads, clouds);
    return clouds;
}

void World::read_sense(std::size_t sense, Span slots, Reader reader, float* values) const {
    // NOLINTNEXTLINE(*-const-cast): a sense that could write to the scene does not compile
    const Scene reading = const_cast<World*>(this)->scene();
    const float* const read = reader == Reader::built_in
                                  ? all_senses()[sense].read_finite(reading, slots, values)
                                  : all_senses()[sense].read(reading, slots, values);
    if (read != values) std::copy_n(read, slots.size(), values);
}

std::span<const float> World::read_senses(std::span<const std::size_t> senses,
                                          std::span<const AnimalId> ids, Reader reader,
                                          std::vector<float>& room) const {
    const std::span<const AnimalId> by_slot = herd().ids().first(herd().owned());
    room.assign(senses.size() * ids.size(), 0);
    // Animals in consecutive slots are read together.
    for (std::size_t i = 0; i < ids.size();) {
        const Slot first = herd().slot_of(ids[i]);
        if (first >= by_slot.size()) {
            ++i;
            continue;
        }
        Span slots{first, first + 1};
        while (i + slots.size() < ids.size() && slots.end < by_slot.size() &&
               by_slot[slots.end] == ids[i + slots.size()])
            ++slots.end;
        for (std::size_t row = 0; row < senses.size(); ++row)
            read_sense(senses[row], slots, reader, &room[row * ids.size() + i]);
        i += slots.size();
    }
    return room;
}

Route World::route_of(AnimalId id) const {
    const Slot slot = herd().slot_of(id);
    return slot == no_slot ? Route{} : skittish::route_of(context(), herd(), state_.journeys, slot);
}

float World::sense_of(AnimalId id, std::string_view name) const {
    std::vector<float> room;
    return read_senses(std::array{all_senses().number_of(name)}, {&id, 1}, Reader::any, room)
        .front();
}

}  // namespace skittish
