#include "api/simulation.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "world/inputs/records.hpp"
#include "world/memory_estimate.hpp"

namespace skittish {
namespace {

std::string shown_number(float value) {
    return std::isnan(value) ? "NaN" : fmt::format("{}", value);
}

/// The value of one of the lists in Orders, for the animal at `place` among `ids`.
template <class T>
T ordered(std::span<const T> values, std::string_view what, std::span<const AnimalId> ids,
          std::size_t place) {
    if (values.size() == 1) return values.front();
    if (values.size() == ids.size()) return values[place];
    throw InputError(
        fmt::format("{} has {} values; expected one, or one for each of the {} animals", what,
                    values.size(), ids.size()));
}

float ordered_within(std::span<const float> values, std::string_view what,
                     std::span<const AnimalId> ids, std::size_t place, float low, float high) {
    const float value = ordered(values, what, ids, place);
    if (value >= low && value <= high) return value;
    throw InputError(fmt::format("animal {}: {} is {}; expected {} to {}", ids[place], what,
                                 shown_number(value), low, high));
}

}  // namespace

Simulation Simulation::copy() {
    Simulation twin(settled());
    twin.intents_ = intents_;
    return twin;
}

Simulation Simulation::afresh(std::uint64_t seed) const {
    Simulation fresh(world_);
    fresh.world_.reset(seed);
    return fresh;
}

void Simulation::reset(std::uint64_t seed) {
    const std::vector<AnimalId> steered = first_outside();
    intents_.clear();
    stage_ = Stage::broken;
    world_.reset(seed);
    stage_ = Stage::settled;
    take_over(steered);
}

void Simulation::require_time_for(std::uint64_t ticks) const {
    const auto last = static_cast<Tick>(limits::duration_s * world_.model().tick_rate_hz);
    if (ticks <= last - world_.tick()) return;
    throw InputError(fmt::format("{} ticks are too many: a world lasts {} days, which is {} ticks",
                                 ticks, limits::duration_s / 86'400, last));
}

void Simulation::step(std::uint64_t ticks) {
    require_sound();
    require_time_for(ticks);
    for (; ticks > 0; --ticks) tick();
}

void Simulation::tick() {
    const bool has_sensed = std::exchange(stage_, Stage::broken) == Stage::sensed;
    if (!has_sensed && intents_.empty()) {
        world_.step();
    } else {
        if (!has_sensed) world_.sense();
        if (!intents_.empty()) {
            keep_last_intents();
            const input::Any intents = input::Intents{std::exchange(intents_, {})};
            world_.apply(intents);
            if (listener_ != nullptr) listener_->after_input(record_of(intents, world_.tick()));
        }
        world_.think();
        world_.act();
    }
    if (listener_ != nullptr) listener_->after_tick();
    stage_ = Stage::settled;
}

void Simulation::take_over(const std::vector<AnimalId>& ids) {
    if (!ids.empty()) apply(input::HandOutside{ids});
}

void Simulation::act(std::span<const AnimalId> ids, const Orders& orders) {
    std::vector<std::size_t> rows;
    rows.reserve(orders.feelings.size());
    for (const Orders::Feeling& feeling : orders.feelings)
        rows.push_back(emotion_called(feeling.emotion, world_.settings()));
    std::vector<input::Intent> intents;
    intents.reserve(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const Action action = ordered(orders.actions, "action", ids, i);
        const float heading =
            ordered_within(orders.headings_degrees, "heading", ids, i,
                           -input::widest_heading_degrees, input::widest_heading_degrees);
        const float speed =
            ordered_within(orders.speeds_m_per_s, "speed", ids, i, 0, input::fastest_m_per_s);
        std::vector<float> emotions(world_.settings().emotions().size());
        for (auto row = rows.begin(); const auto& [emotion, levels] : orders.feelings)
            emotions[*row++] = ordered_within(levels, emotion, ids, i, 0, 1);
        intents.push_back(
            {ids[i], action, input::course_of(action, heading, speed), std::move(emotions)});
    }
    intend(std::move(intents));
}

void Simulation::intend(std::vector<input::Intent> intents) {
    require_sound();
    for (const input::Intent& intent : intents) require_steerable(intent.id);
    std::ranges::move(intents, std::back_inserter(intents_));
    if (intents_.size() > 2 * world_.herd().size()) keep_last_intents();
}

/// Leaves one for each animal, in the order of their ids.
void Simulation::keep_last_intents() {
    if (intents_.size() < 2) return;
    std::ranges::reverse(intents_);
    std::ranges::stable_sort(intents_, {}, &input::Intent::id);
    intents_.erase(std::ranges::unique(intents_, {}, &input::Intent::id).begin(), intents_.end());
}

void Simulation::apply(const input::Any& input) {
    settled();
    // The world takes the record, so that a replay is given exactly the same.
    const Input record = record_of(input, world_.tick());
    if (record.kind == Input::drag || record.kind == Input::remove) {
        for (const AnimalId id : record.animals) require_alive(id);
    }
    world_.apply(record);
    if (listener_ != nullptr) listener_->after_input(record);
}

const World& Simulation::settled() {
    require_sound();
    if (std::exchange(stage_, Stage::settled) == Stage::sensed)
        world_.undo_sensing(before_sensing_);
    return world_;
}

const World& Simulation::sensed() {
    require_sound();
    if (std::exchange(stage_, Stage::broken) == Stage::settled) world_.sense(before_sensing_);
    stage_ = Stage::sensed;
    return world_;
}

std::vector<AnimalId> Simulation::outside() const {
    std::vector<AnimalId> ids;
    const auto brains = values_of<col::brain>(world_.herd());
    for (const Slot slot : world_.herd().by_id()) {
        if (brains[slot] == outside_brain) ids.push_back(world_.herd().ids()[slot]);
    }
    return ids;
}

std::vector<AnimalId> Simulation::first_outside() const {
    std::vector<AnimalId> ids;
    for (const auto& [tick, input] : world_.state().history) {
        if (const auto* const hand = std::get_if<input::HandOutside>(&input); hand && tick == 0)
            ids.insert(ids.end(), hand->animals.begin(), hand->animals.end());
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids;
}

Slot Simulation::slot_of(AnimalId id) const {
    if (id >= world_.id_count()) {
        throw InputError(fmt::format("there is no animal {}; the world has {}, counted from 0", id,
                                     world_.id_count()));
    }
    const Slot slot = world_.herd().slot_of(id);
    if (slot == no_slot || values_of<col::posture>(world_.herd())[slot] == Posture::absent)
        throw InputError(
            fmt::format("animal {} has been removed{}", id,
                        world_.model().has_births ? ", or its carcass has decayed" : ""));
    return slot;
}

void Simulation::require_alive(AnimalId id) const {
    if (values_of<col::alive>(world_.herd())[slot_of(id)] == 0)
        throw InputError(fmt::format("animal {} is dead", id));
}

void Simulation::require_steerable(AnimalId id) const {
    require_alive(id);
    if (!world_.is_outside(id))
        throw InputError(fmt::format("animal {} is not one of the outside animals", id));
}

void Simulation::require_sound() const {
    if (stage_ == Stage::broken)
        throw std::runtime_error(
            "this world has failed in the middle of a tick, and must be reset");
}

Simulation start_simulation(const std::shared_ptr<const Model>& model, std::uint32_t threads) {
    require_memory(model);
    return Simulation(World(model, {threads_for(threads)}));
}

Threads threads_for(std::uint32_t count) {
    if (count > limits::threads)
        throw InputError(fmt::format("threads is {}; expected 0 to {}", count, limits::threads));
    return Threads(count);
}

std::size_t emotion_called(const std::string& name, const Settings& settings) {
    if (const auto row = index_of(settings.emotions(), name)) return *row;
    const std::vector<std::string_view> known(settings.emotions().begin(),
                                              settings.emotions().end());
    throw InputError(
        fmt::format("there is no emotion {}: {}", excerpt(name), expected_one_of(name, known)));
}

Vec2 checked_place(float x, float y) {
    if (std::abs(x) <= limits::reach_m && std::abs(y) <= limits::reach_m) return {x, y};
    throw InputError(fmt::format("the place is {}, {}; expected numbers within {} m of the centre",
                                 shown_number(x), shown_number(y), limits::reach_m));
}

Action action_called(std::string_view name) {
    const auto choices = std::span(action_names).subspan(1);  // death is no choice
    if (const auto number = index_of(choices, name)) return static_cast<Action>(*number + 1);
    throw InputError(
        fmt::format("there is no action {}: {}", excerpt(name), expected_one_of(name, choices)));
}

}  // namespace skittish
