#include "cli/salvage.hpp"

#include <fmt/core.h>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/recording/recorder.hpp"
#include "server/run/run_recorder.hpp"
#include "server/snapshot.hpp"

namespace skittish::cli {
namespace {

constexpr std::size_t salvage_commit_bytes = std::size_t{8} << 20U;

/// The tick and the number of animals of the last frame before any that is lost.
std::pair<Tick, std::size_t> end_of_unbroken_frames(const Salvage& salvage) {
    std::optional<std::pair<Tick, std::size_t>> end;
    salvage.frames([&](const Frame& frame, bool after_loss) {
        if (!after_loss) end = {frame.tick, frame.next_id};
        return !after_loss;
    });
    if (end) return *end;
    throw InputError({salvage.path()},
                     "the recording is damaged in its first frame, so the rest can be saved only "
                     "as a .csv");
}

/// The first one can be made again, but only by the model that made it.
StoredCheckpoint first_checkpoint(const Salvage& salvage, const RecordingHead& head) {
    if (auto stored = salvage.checkpoint_at(0)) return std::move(*stored);
    if (head.model_version == model_version)
        return checkpoint_of(World(load_scenario(head.recipe)));
    throw InputError({salvage.path()},
                     "the recording is damaged in its first checkpoint, so its frames can be "
                     "saved only as a .csv");
}

/// The births and deaths that the frame at `last`, with its count of `animals`, has seen.
void save_lives(const Salvage& salvage, Tick last, std::size_t animals, Recorder& recorder) {
    for (const Births& births : salvage.births()) {
        if (births.animals.first < animals) recorder.add(births);
    }
    const std::optional<std::vector<Deaths>> all_deaths = salvage.deaths();
    if (!all_deaths) {
        log::warn(salvage.path() +
                  ": warning: its list of deaths is lost, though its frames show who died");
        return;
    }
    for (const Deaths& deaths : *all_deaths) {
        // An input takes effect after the frame of its tick.
        if (deaths.tick < last || (deaths.tick == last && deaths.cause != Deaths::removed))
            recorder.add(deaths);
    }
}

}  // namespace

void salvage_recording(const Salvage& salvage, const std::string& out) {
    RecordingHead head = salvage.head();
    head.recipe = salvage.recipe();
    const std::vector<Input> inputs = salvage.inputs();
    const auto [last, animals] = end_of_unbroken_frames(salvage);
    head.animals.clear();  // they come with their births
    head.model_switches.erase(head.model_switches.upper_bound(last), head.model_switches.end());

    Recorder recorder(out, head, true);
    if (head.is_of_a_run()) recorder.add(first_checkpoint(salvage, head));
    save_lives(salvage, last, animals, recorder);
    const auto commit_if_large = [&] {
        if (interrupted()) throw std::runtime_error("interrupted");
        if (recorder.waiting_bytes() > salvage_commit_bytes) recorder.commit_unpublished();
    };
    salvage.frames([&, end = last](const Frame& frame, bool /*after_loss*/) {
        recorder.add(frame);
        commit_if_large();
        return frame.tick < end;
    });
    for (const Tick tick : salvage.checkpoint_ticks()) {
        if (tick == 0 || tick > last) continue;
        if (const auto checkpoint = salvage.checkpoint_at(tick)) recorder.add(*checkpoint);
        commit_if_large();
    }
    for (const Input& input : inputs) {
        if (input.tick < last) recorder.add(input);
    }
    Notes notes = salvage.notes();
    notes.erase(RunRecorder::complete);
    recorder.note(notes);
    recorder.finish();
    log::info(fmt::format("saved its first {:.10g} s{}", last / head.tick_rate_hz,
                          head.is_of_a_run() ? "; `skittish resume` carries on from there" : ""));
}

}  // namespace skittish::cli
