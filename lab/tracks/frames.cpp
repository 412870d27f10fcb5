#include "lab/tracks/frames.hpp"

#include <algorithm>

#include "server/watch/playback.hpp"

namespace skittish::lab {

std::vector<Tracks::Animal> animals_of(const RecordingHead& head, const Model& scenario) {
    const std::vector<Species>& all = scenario.settings.conditions().species;
    std::vector<Tracks::Animal> animals;
    for (const AnimalRange& range : head.animals) {
        const auto species = std::ranges::find(all, range.kind, &Species::name);
        const bool predator = species != all.end() && species->diet == Diet::meat;
        for (AnimalId id = range.first; id < range.first + range.count; ++id)
            animals.push_back({std::to_string(id), range.kind, predator});
    }
    return animals;
}

std::vector<Sighting> sightings_of(const Frame& frame, std::size_t count) {
    using enum Frame::Column;
    std::vector<Sighting> sightings;
    sightings.reserve(frame.size());
    for (std::size_t row = 0; row < frame.size() && frame.ids[row] < count; ++row) {
        if (frame.is_absent(row)) continue;
        const auto doing = static_cast<Action>(frame[action][row]);
        sightings.push_back(
            {frame.ids[row], doing,
             static_cast<std::uint16_t>(std::clamp(frame[fear][row], 0, 1000)),
             doing == Action::dead ? Fix{} : Fix{frame[x][row] / 1000.0, frame[y][row] / 1000.0},
             static_cast<Posture>(frame[posture][row]) == Posture::scanning,
             frame.has_births() && static_cast<Sex>(frame[sex][row]) != Sex::unknown});
    }
    return sightings;
}

TrackStream stream_recording(const std::string& path, Warnings& warnings) {
    Recording recording(path);
    const Tick last = recording.last_tick();
    recording.frame_at(last);  // which lists any animals that a live run has just added
    if (!recording.closed())
        warnings.add({path}, "the run has not ended in good order; this is what it had recorded");

    const auto scenario = stored_scenario(recording);
    TrackStream stream{path, animals_of(recording.head(), *scenario)};
    stream.has_behaviour = !is_imported(*scenario);
    for (const Deaths& deaths : recording.deaths()) {
        for (const AnimalId id : deaths.animals) {
            if (deaths.cause.empty() || id >= stream.animals.size()) continue;
            stream.animals[id].was_caught =
                deaths.cause == Death::cause_names[index(Death::Cause::caught)];
        }
    }
    // It is opened anew, since there may be more recordings than a process can keep open.
    stream.replay = [path, last, count = stream.animals.size()](const SampleSink& sink) {
        Recording again(path);
        for (std::optional<Tick> tick = 0; tick && *tick <= last; tick = again.tick_after(*tick))
            sink(*tick / again.head().tick_rate_hz, sightings_of(again.frame_at(*tick), count));
    };
    return stream;
}

}  // namespace skittish::lab
