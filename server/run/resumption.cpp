#include "server/run/resumption.hpp"

#include <fmt/core.h>

#include "common/os/log.hpp"
#include "server/ranks/whole_world.hpp"
#include "server/run/run_recorder.hpp"
#include "server/snapshot.hpp"

namespace skittish {

Resumption::Resumption(const std::string& path, Replay::WorldMaker make_world)
    : recording_(path), replay_(recording_, Replay::Start::last_checkpoint, std::move(make_world)) {
    if (!recording_.head().is_of_a_run())
        throw InputError({path}, "these are imported tracks, so there is no run to resume");
    const auto is_complete = [this] { return recording_.notes().contains(RunRecorder::complete); };
    if (!is_complete()) lock_.emplace(path);
    // Whatever is damaged now would still be so at the end of the run.
    recording_.check_whole();
    if (!recording_.has_checksums() && recording_.reached_tick() > replay_.model()->ticks)
        throw DamagedRecording(path, "it goes on for longer than its scenario");
    const auto refuse = [&](const std::exception& error) {
        throw InputError({path}, fmt::format("the recording is damaged, or this version cannot "
                                             "simulate it: {}",
                                             error.what()));
    };
    try {
        restore(is_complete());
    } catch (const DamagedRecording&) {
        throw;
    } catch (const InputError& error) {
        refuse(error);
    } catch (const Malformed& error) {
        refuse(error);
    }
}

/// With no checksums, only simulating can show that the scenario and the inputs are the true ones.
void Resumption::compare_with_last_frame() {
    const Tick last = recording_.last_tick();
    if (last == 0) return;
    replay_.at(last - 1);  // or a checkpoint of the last tick would be compared with itself
    Frame recorded = recording_.frame_at(last);
    recorded.drop_absent();
    if (whole::frame(replay_.step()) == recorded) return;
    if (recording_.head().model_at(last) == model_version)
        throw DamagedRecording(recording_.path(), "its scenario does not give its frames");
    log::warn(fmt::format(
        "{}: warning: simulating again does not give its last frame; either the two models differ "
        "here, or its stored scenario is damaged",
        recording_.path()));
}

void Resumption::restore(bool complete) {
    if (!complete && !recording_.has_checksums()) compare_with_last_frame();
    const Tick reached = recording_.reached_tick();
    world_ = &replay_.at(reached);
    std::vector<Input> last_inputs = recording_.inputs(reached, reached + 1);
    std::erase_if(last_inputs, [](const Input& input) { return input.is_of_thinking(); });
    if (complete || (recording_.closed() && world_->over())) {
        // A program of the user's may have changed the world after its last tick.
        for (const Input& input : last_inputs) whole::apply(*world_, input);
        final_hash_ =
            last_inputs.empty() ? recording_.checkpoint_at(reached).hash : whole::hash(*world_);
        return;
    }
    if (recording_.head().model_at(reached) != model_version &&
        recording_.checkpoint_before(reached) != reached)
        handover_ = checkpoint_of(*world_);
    for (const Input& input : last_inputs) whole::apply(*world_, input);
}

Recorder Resumption::carry_on() {
    if (!lock_) throw std::logic_error("a complete run cannot be carried on");
    const Tick tick = world_->tick();
    Recorder recorder(std::move(*lock_), recording_, tick);
    if (recording_.head().model_at(tick) != model_version)
        recorder.switch_model(tick, model_version);
    if (handover_) recorder.add(*handover_);
    handover_.reset();
    return recorder;
}

}  // namespace skittish
