#include "lab/exports/georeference.hpp"

#include "world/model.hpp"

namespace skittish::lab {

GlobePoint Georeference::place_of(const Frame& frame, std::size_t row) const {
    const auto [longitude, latitude] = site.to_globe(
        {frame[Frame::Column::x][row] / 1000.0, frame[Frame::Column::y][row] / 1000.0});
    return {std::round(longitude * 1e8) / 1e8, std::round(latitude * 1e8) / 1e8};
}

std::int64_t Georeference::utc_ms_at(Tick tick) const {
    return std::llround(1000 * (start_utc_s + tick / tick_rate_hz));
}

std::optional<Georeference> georeference_of(const RecordingHead& head) {
    try {
        const auto scenario = load_scenario(head.recipe);
        const std::optional<Site>& site = scenario->land.site;
        if (!site) return std::nullopt;
        return Georeference{*site, scenario->start_utc_s, head.tick_rate_hz};
    } catch (const InputError&) {
        return std::nullopt;  // the frames can be read without it
    }
}

}  // namespace skittish::lab
