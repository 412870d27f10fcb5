#pragma once

#include "common/maths/vec.hpp"

namespace skittish {

/// A unit vector.
struct SunDirection {
    float east;
    float north;
    float up;
};

struct Weather {
    /// At height 0, averaged over the day and the year. The default day and hour are both at their
    /// average, so by default this is also the temperature at the start.
    double temperature_c = 15;
    double seasonal_swing_c = 8;
    double daily_swing_c = 5;
    double lapse_c_per_m = 0.0065;
    double year = 0;  ///< 0 for none in particular
    double start_day = 105;
    double start_hour = 9;
    double latitude_degrees = 52;
    double wind_m_per_s = 0;
    double wind_from_degrees = 270;  ///< a compass bearing

    [[nodiscard]] double hour_at(double time_s) const;
    /// Warmest at 15:00, and on day 196.25 of 365.
    [[nodiscard]] double temperature_at(double time_s, double height_m = 0) const;
    /// The hour is the sun's own. It stands highest at 12, or in a given year within 17 minutes of
    /// it.
    [[nodiscard]] SunDirection to_sun(double time_s) const;
    /// From 0, once the sun is 9° below the horizon, to 1, once it is 3° above.
    [[nodiscard]] float light_at(double time_s) const;
    [[nodiscard]] Vec2 wind() const;
};

}  // namespace skittish
