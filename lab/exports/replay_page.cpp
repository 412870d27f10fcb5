#include "lab/exports/replay_page.hpp"

#include <fmt/core.h>

#include "common/os/log.hpp"
#include "server/replay.hpp"

namespace skittish::lab {

void export_replay_page(Recording& recording, double megabytes, OutputFile& out,
                        const std::function<void(double)>& progress) {
    Replay replay(recording);
    figure::page::Request request{.megabytes = megabytes, .progress = progress};
    if (recording.head().is_of_a_run()) {
        request.world_at = [&](Tick tick) -> const World& {
            try {
                return *replay.sensing_at(tick, std::numeric_limits<double>::infinity());
            } catch (const Malformed& error) {
                throw InputError(
                    {recording.path()},
                    fmt::format("the recording cannot be simulated again: {}", error.what()));
            }
        };
    }
    for (const std::string& note : figure::page::write(recording, *replay.model(), request, out))
        log::info(note);
}

}  // namespace skittish::lab
