#include "world/run/resumption.hpp"

#include "world/run/taping.hpp"

namespace skittish {

Resumption::Resumption(const std::string& path)
    : path_(path), recording_(path), replay_(recording_) {
    if (recording_.head().model_version == 0)
        throw InputError({path}, "these are imported tracks, so there is no run to resume");
    const auto is_complete = [this] { return recording_.notes().contains(Taping::complete); };
    if (!is_complete()) lock_.emplace(path);
    const Tick reached = recording_.reached_tick();
    const double rate_hz = recording_.head().record_rate_hz;
    if (reached > replay_.scenario()->ticks || rate_hz <= 0 ||
        rate_hz > recording_.head().tick_rate_hz)
        throw InputError({path}, "the recording is damaged: it does not fit its scenario");
    try {
        world_ = &replay_.at(reached);
    } catch (const Malformed& error) {
        throw InputError({path}, std::string("the recording cannot be resumed: ") + error.what());
    }
    if (is_complete() || (recording_.closed() && world_->over())) {
        final_hash_ = recording_.checkpoint_at(reached).hash();
        return;
    }
    for (const Input& input : recording_.inputs(reached, reached + 1)) {
        if (!input.is_of_thinking()) world_->apply(input);
    }
}

Recorder Resumption::carry_on() {
    if (!lock_) throw std::logic_error("a complete run cannot be carried on");
    return {path_, std::move(*lock_), recording_, world_->tick()};
}

}  // namespace skittish
