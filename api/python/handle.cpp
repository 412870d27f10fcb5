#include "api/python/handle.hpp"

namespace skittish::python {

void Handle::reset(std::uint64_t seed, const std::optional<RecordingRequest>& request) {
    use([&](Simulation& old) {
        if (!request) {
            finish_recording();
            old.reset(seed);
            return;
        }
        if (recorder_ && request->overwrite && recorder_->path() == request->path)
            finish_recording();
        RunRecorder::check_destination(old.world().model(), request->path, request->overwrite);

        // The old world stays until the recording has begun, since that can fail.
        auto fresh = std::make_unique<Simulation>(old.afresh(seed));
        auto recorder = std::make_unique<SimulationRecorder>(*fresh, *request);
        fresh->take_over(old.first_outside());
        recording_process_ = getpid();
        const std::unique_ptr<Simulation> last = std::exchange(simulation_, std::move(fresh));
        if (const auto ended = std::exchange(recorder_, std::move(recorder))) ended->finish();
    });
}

RunReport Handle::report() {
    return use([this](Simulation& /*simulation*/) {
        if (!recorder_) throw std::logic_error("only a recorded world has a report");
        return recorder_->report();
    });
}

void Handle::publish_recording() {
    use([this](Simulation& /*simulation*/) {
        if (recorder_) recorder_->publish();
    });
}

void Handle::finish_recording() {
    const std::scoped_lock lock(turn_);
    disown_inherited_recording();
    if (const auto recorder = std::move(recorder_)) recorder->finish();
}

void Handle::disown_inherited_recording() {
    if (!recorder_ || getpid() == recording_process_) return;
    if (simulation_) simulation_->tell(nullptr);
    std::ignore = recorder_.release();  // leaked, since even its destructor would touch the file
}

void Handle::close() {
    const std::scoped_lock lock(turn_);
    const std::unique_ptr<Simulation> last = std::move(simulation_);
    finish_recording();
}

}  // namespace skittish::python
