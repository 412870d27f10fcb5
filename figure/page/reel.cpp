#include "figure/page/reel.hpp"

namespace skittish::figure::page {
namespace {

struct TrackPlace {
    AnimalId id;
    std::size_t first_still;
    std::size_t stills = 0;
    std::size_t start = 0;  ///< of its values, among those of all the tracks
};

}  // namespace

void Still::add(AnimalId id, std::span<const Channel> channels, std::span<const double> values) {
    ids.push_back(id);
    for (std::size_t i = 0; i < channels.size(); ++i)
        units.push_back(Numbers::units_in(values[i], channels[i].unit));
}

Json packed_reel(std::span<const Channel> channels, std::span<const Still* const> stills) {
    std::vector<TrackPlace> tracks;
    std::vector<std::vector<std::uint32_t>> track_of(stills.size());  // by still, then row
    for (std::size_t number = 0; number < stills.size(); ++number) {
        const std::span<const AnimalId> earlier =
            number > 0 ? stills[number - 1]->ids : std::span<const AnimalId>();
        std::size_t row = 0;
        for (const AnimalId id : stills[number]->ids) {
            while (row < earlier.size() && earlier[row] < id) ++row;
            const bool goes_on = row < earlier.size() && earlier[row] == id;
            if (!goes_on) tracks.push_back({id, number});
            const auto track =
                goes_on ? track_of[number - 1][row] : static_cast<std::uint32_t>(tracks.size() - 1);
            track_of[number].push_back(track);
            ++tracks[track].stills;
        }
    }

    Numbers ids;
    Numbers firsts;
    Numbers lengths;
    std::size_t total = 0;
    for (TrackPlace& track : tracks) {
        ids.add(track.id);
        firsts.add(static_cast<double>(track.first_still));
        lengths.add(static_cast<double>(track.stills));
        track.start = std::exchange(total, total + track.stills);
    }
    Json values = Json::array();
    std::vector<std::int32_t> by_track(total);
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        for (std::size_t number = 0; number < stills.size(); ++number) {
            for (std::size_t row = 0; row < track_of[number].size(); ++row) {
                const TrackPlace& track = tracks[track_of[number][row]];
                by_track[track.start + number - track.first_still] =
                    stills[number]->units[row * channels.size() + channel];
            }
        }
        values.push_back({{"name", channels[channel].name},
                          {"values", Numbers(channels[channel].unit, by_track).packed()}});
    }
    Numbers times(unit_of_time(stills.empty() ? 0 : stills.back()->time_s));
    for (const Still* const still : stills) times.add(still->time_s);
    return {{"times", times.packed()},
            {"ids", ids.packed()},
            {"firsts", firsts.packed()},
            {"lengths", lengths.packed()},
            {"channels", std::move(values)}};
}

}  // namespace skittish::figure::page
