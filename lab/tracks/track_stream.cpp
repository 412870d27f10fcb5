#include "lab/tracks/track_stream.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "common/text.hpp"

namespace skittish::lab {

Repairs& Repairs::operator+=(const Repairs& more) {
    for (const auto& [name, count] : repair_counts) this->*count += more.*count;
    return *this;
}

TrackStream stream_of(const Tracks& tracks) {
    const auto replay = [&tracks](const SampleSink& sink) {
        std::vector<Sighting> sightings;
        for (const Tracks::Sample& sample : tracks.samples) {
            sightings.clear();
            for (AnimalId id = 0; id < sample.fixes.size(); ++id) {
                if (sample.fixes[id].present())
                    sightings.push_back({.animal = id, .fix = sample.fixes[id]});
            }
            sink(sample.time_s, sightings);
        }
    };
    return {tracks.name, tracks.animals, replay};
}

void append(Tracks& tracks, double time_s, std::span<const Sighting> sightings) {
    tracks.samples.push_back({time_s, std::vector<Fix>(tracks.animals.size())});
    for (const Sighting& sighting : sightings) {
        if (sighting.animal < tracks.animals.size())
            tracks.samples.back().fixes[sighting.animal] = sighting.fix;
    }
}

Tracks tracks_of(const TrackStream& stream) {
    constexpr std::size_t cells_always_allowed = std::size_t{1} << 23U;
    constexpr std::size_t cells_per_fix = 16;
    Tracks tracks{stream.name, stream.animals, {}};
    std::size_t fixes = 0;
    stream.replay([&](double time_s, std::span<const Sighting> sightings) {
        fixes += sightings.size();
        if (tracks.samples.size() * tracks.animals.size() >
            cells_always_allowed + cells_per_fix * fixes) {
            throw InputError({stream.name},
                             fmt::format("expected animals that are tracked together, but few of "
                                         "these {} are seen at any one time; check --id",
                                         with_commas(tracks.animals.size())));
        }
        append(tracks, time_s, sightings);
    });
    return tracks;
}

bool is_predator_name(std::string_view kind) {
    constexpr auto names = std::to_array<std::string_view>(
        {"dog", "sheepdog", "wolf", "fox", "coyote", "dingo", "lion", "hyena", "hawk", "falcon",
         "person", "predator", "threat"});
    return index_of(names, lower_case(kind)).has_value();
}

bool is_animal_name(std::string_view word) {
    constexpr auto names = std::to_array<std::string_view>(
        {"sheep", "goat", "deer", "cow", "horse", "fish", "bird", "prey", "shepherd", "human"});
    return is_predator_name(word) || index_of(names, lower_case(word));
}

}  // namespace skittish::lab
