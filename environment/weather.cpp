#include "environment/weather.hpp"

#include <cmath>

#include "common/maths/portable.hpp"

namespace skittish {

double Weather::hour_at(double time_s) const { return std::fmod(start_hour + time_s / 3600, 24); }

double Weather::temperature_at(double time_s, double height_m) const {
    const double day = start_day + time_s / 86'400;
    return temperature_c + seasonal_swing_c * portable::sin(2 * portable::pi * (day - 105) / 365) +
           daily_swing_c * portable::sin(2 * portable::pi * (hour_at(time_s) - 9) / 24) -
           lapse_c_per_m * height_m;
}

Vec2 Weather::wind() const {
    if (wind_m_per_s == 0) return {};
    return portable::direction(portable::radians(270 - wind_from_degrees)) *
           static_cast<float>(wind_m_per_s);
}

}  // namespace skittish
