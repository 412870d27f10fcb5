#include "world/replay.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/os/log.hpp"
#include "world/soundness.hpp"

namespace skittish {

Replay::Replay(const Recording& recording, Start start)
    : recording_(&recording), start_(start), scenario_(load_scenario(recording.head().recipe)) {}

void Replay::rewind_for(Tick tick, bool sensed) {
    if (recording_->head().model_version != model_version && !std::exchange(warned_, true)) {
        log::warn(fmt::format(
            "warning: this was recorded with version {} of the model, and this is version {}; "
            "what is simulated again may differ",
            recording_->head().model_version, model_version));
    }
    const Tick start = start_ == Start::beginning ? 0 : recording_->checkpoint_before(tick);
    if (world_ && world_->tick() >= start &&
        std::pair(world_->tick(), sensed_) <= std::pair(tick, sensed))
        return;
    world_.reset();
    auto restored = std::make_unique<World>(scenario_);
    restore_checked(*restored, recording_->checkpoint_at(start), recording_->lasting_inputs(start));
    world_ = std::move(restored);
    sensed_ = false;
}

void Replay::sense() {
    if (std::exchange(sensed_, true)) return;
    const Tick tick = world_->tick();
    if (tick < inputs_from_ || tick >= inputs_until_) {
        constexpr Tick ticks_read_ahead = 300;
        inputs_from_ = tick;
        // Not past the end, since a recording that is being written may gain inputs there.
        inputs_until_ = std::clamp(recording_->last_tick(), tick + 1, tick + ticks_read_ahead);
        inputs_ = recording_->inputs(inputs_from_, inputs_until_);
    }
    const auto due = std::ranges::equal_range(inputs_, tick, {}, &Input::tick);
    for (const Input& input : due) {
        if (!input.is_of_thinking()) world_->apply(input);
    }
    world_->sense();
    for (const Input& input : due) {
        if (input.is_of_thinking()) world_->apply(input);
    }
}

void Replay::finish_tick() {
    sense();
    world_->think();
    world_->act();
    world_->settle();
    sensed_ = false;
}

World& Replay::at(Tick tick) {
    rewind_for(tick, false);
    while (world_->tick() < tick) finish_tick();
    return *world_;
}

const World* Replay::sensing_at(Tick tick, double budget_s) {
    const double deadline_s = wall_time_s() + budget_s;
    rewind_for(tick, true);
    while (world_->tick() < tick) {
        finish_tick();
        if (world_->tick() < tick && wall_time_s() > deadline_s) return nullptr;
    }
    sense();
    return world_.get();
}

}  // namespace skittish
