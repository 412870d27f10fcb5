#include "server/watch/playback.hpp"

#include <fmt/core.h>

#include <ranges>

#include "common/os/log.hpp"
#include "common/text.hpp"

namespace skittish {

Playback::Playback(const std::string& path)
    : recording_(path), replay_(recording_), last_tick_(recording_.last_tick()) {
    load_frames();
}

void Playback::warn_if_unclosed() const {
    if (recording_.closed()) return;
    log::warn(fmt::format(
        "{}: warning: the run has not ended in good order; this holds its first {:.1f} s",
        recording_.path(), end_s()));
}

Frame Playback::watched_frame(Tick tick) {
    Frame frame = recording_.frame_at(tick);
    const auto names =
        std::views::transform(model()->settings.conditions().species, &Species::name);
    auto kind_of = [&, range = recording_.head().animals.begin(), end = AnimalId{0},
                    kind = std::size_t{0}](AnimalId id) mutable {
        for (; id >= end; ++range) {
            end = range->first + range->count;
            kind = index_of(names, range->kind).value_or(names.size());
        }
        return kind;
    };
    if (complete_for_watching(frame, *model(), kind_of)) return frame;
    throw DamagedRecording(recording_.path(), "its animals are not those of its scenario");
}

void Playback::load_frames() {
    const auto tick = static_cast<Tick>(time_s_ * recording_.head().tick_rate_hz + 1e-6);
    if (loaded_ && tick >= before_.tick && (tick < after_.tick || before_.tick == last_tick_))
        return;
    before_ = watched_frame(tick);
    after_ = watched_frame(
        std::min(recording_.tick_after(before_.tick).value_or(before_.tick), last_tick_));
    loaded_ = true;
}

void Playback::update(double now_s, double /*wait_s*/) {
    if (!recording_.closed()) last_tick_ = recording_.last_tick();
    if (!paused_) seek(time_s_ + speed_ * (now_s - updated_s_.value_or(now_s)));
    updated_s_ = now_s;
    load_frames();
}

FramePair Playback::moment() {
    load_frames();
    const double span_s = time_of(after_.tick) - time_of(before_.tick);
    const double blend =
        span_s > 0 ? std::clamp((time_s_ - time_of(before_.tick)) / span_s, 0.0, 1.0) : 0;
    return {&before_, &after_, static_cast<float>(blend), time_s_};
}

Feed::Status Playback::status() const {
    return {.finished = time_s_ >= end_s(),
            .paused = paused_,
            .speed = speed_,
            .end_s = end_s(),
            .ids = static_cast<AnimalId>(recording_.head().animal_count()),
            .notice = notice_};
}

const World* Playback::detail(double budget_s) {
    load_frames();
    if (is_imported(*model())) {
        if (!still_) still_ = std::make_unique<World>(model());
        return still_.get();
    }
    try {
        return replay_.sensing_at(before_.tick, budget_s);
    } catch (const Malformed& error) {
        throw InputError({recording_.path()},
                         fmt::format("the recording cannot be simulated again: {}", error.what()));
    }
}

void Playback::step() {
    load_frames();
    paused_ = true;
    time_s_ = time_of(after_.tick);
}

}  // namespace skittish
