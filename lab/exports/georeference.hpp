#pragma once

#include "common/recording/recording.hpp"
#include "environment/maps/site.hpp"

namespace skittish::lab {

/// Where and when on the Earth a recording's frames are.
struct Georeference {
    Site site;
    double start_utc_s;
    double tick_rate_hz;

    /// Rounded to 8 decimals, which is about a millimetre.
    [[nodiscard]] GlobePoint place_of(const Frame& frame, std::size_t row) const;
    [[nodiscard]] std::int64_t utc_ms_at(Tick tick) const;
};

/// Nothing if the field has no longitude and latitude, or if the scenario cannot be read.
std::optional<Georeference> georeference_of(const RecordingHead& head);

}  // namespace skittish::lab
