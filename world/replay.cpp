#include "world/replay.hpp"

#include <fmt/core.h>

#include "common/log.hpp"

namespace skittish {

Replay::Replay(const Recording& recording)
    : recording_(&recording), scenario_(load_scenario(recording.head().recipe)) {
    if (recording.head().model_version != model_version) {
        log::warn(fmt::format(
            "warning: this was recorded with version {} of the model, and this is version {}; "
            "what is simulated again may differ",
            recording.head().model_version, model_version));
    }
}

World& Replay::at(Tick tick) {
    const Tick start = recording_->checkpoint_before(tick);
    if (!world_ || world_->tick() > tick || world_->tick() < start) {
        world_.emplace(scenario_).restore(recording_->checkpoint_at(start),
                                          recording_->inputs(0, start));
    }
    World& world = *world_;
    const std::vector<Input> inputs = recording_->inputs(world.tick(), tick);
    for (auto input = inputs.begin(); world.tick() < tick;) {
        world.sense();
        for (; input != inputs.end() && input->tick == world.tick(); ++input) world.apply(*input);
        world.think();
        world.act();
        world.settle();
    }
    return world;
}

}  // namespace skittish
