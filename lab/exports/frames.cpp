#include "lab/exports/frames.hpp"

#include <fmt/core.h>

#include "server/replay.hpp"

namespace skittish::lab {

std::string time_field(double seconds) {
    std::string text = fmt::format("{:.6f}", seconds);
    text.erase(std::max(text.find_last_not_of('0'), text.find('.') + 1) + 1);
    return text;
}

void check_for_export(Recording& recording, Warnings& warnings) {
    recording.check_whole();
    if (recording.has_checksums()) return;
    // Only the scenario can then vouch for the tick rate and the kinds.
    try {
        std::ignore = stored_scenario(recording);
    } catch (const DamagedRecording&) {
        throw;
    } catch (const InputError& error) {
        warnings.add(error.what());  // the frames do not need it
    }
}

void warn_if_unfinished(const Recording& recording, Warnings& warnings) {
    if (recording.closed()) return;
    warnings.add({recording.path()},
                 fmt::format("the run has not ended in good order; this holds its first {} s",
                             time_field(recording.last_tick() / recording.head().tick_rate_hz)));
}

const Frame& ExportedFrames::complete(const RecordingHead& head, const Frame& recorded) {
    using enum Frame::Column;
    if (recorded.has_births()) return last_ = recorded;
    Frame frame = recorded.with_every_id();
    for (std::size_t id = 0; id < frame.size(); ++id) {
        if (!frame.is_absent(id)) continue;
        // In imported tracks, an animal is absent when the tracker has lost it, and is not dead.
        if (!head.is_of_a_run()) frame[action][id] = static_cast<std::int32_t>(Action::stand);
        if (id >= last_.size() || frame[x][id] != 0 || frame[y][id] != 0 || frame[z][id] != 0)
            continue;
        for (const Frame::Column column : {x, y, z, heading}) frame[column][id] = last_[column][id];
    }
    return last_ = std::move(frame);
}

void for_each_exported_frame(Recording& recording, const std::function<void(const Frame&)>& visit) {
    const Tick last = recording.last_tick();
    ExportedFrames frames;
    for (std::optional<Tick> tick = 0; tick && *tick <= last; tick = recording.tick_after(*tick))
        visit(frames.complete(recording.head(), recording.frame_at(*tick)));
}

}  // namespace skittish::lab
