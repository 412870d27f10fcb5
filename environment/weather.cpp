#include "environment/weather.hpp"

#include <chrono>
#include <cmath>

#include "common/maths/portable.hpp"

namespace skittish {
namespace {

/// Where the sun is in its year, in radians.
struct SunsYear {
    double declination;
    double lead = 0;  ///< of its hour angle over the mean sun's: the equation of time
};

SunsYear in_any_year(double day) {
    constexpr double obliquity_degrees = 23.44;
    constexpr double spring_equinox_day = 80;
    return {portable::radians(obliquity_degrees *
                              portable::sin(2 * portable::pi * (day - spring_equinox_day) / 365))};
}

// The Astronomical Almanac's formulas of low precision (Michalsky, "The Astronomical Almanac's
// algorithm for approximate solar position", 1988).
SunsYear by_the_almanac(int year, double day) {
    const std::chrono::sys_days new_year(std::chrono::year(year) / 1 / 1);
    constexpr double noon_of_2000 = 10'957.5;
    const double days =
        static_cast<double>(new_year.time_since_epoch().count()) + day - 1 - noon_of_2000;
    const double mean = portable::radians(280.460 + 0.9856474 * days);
    const double anomaly = portable::radians(357.528 + 0.9856003 * days);
    const double longitude = mean + portable::radians(1.915 * portable::sin(anomaly) +
                                                      0.020 * portable::sin(2 * anomaly));
    const double obliquity = portable::radians(23.439 - 4e-7 * days);
    const double north = portable::sin(obliquity) * portable::sin(longitude);
    return {portable::atan2(north, std::sqrt(1 - north * north)),
            mean - portable::atan2(portable::cos(obliquity) * portable::sin(longitude),
                                   portable::cos(longitude))};
}

}  // namespace

double Weather::hour_at(double time_s) const { return std::fmod(start_hour + time_s / 3600, 24); }

double Weather::temperature_at(double time_s, double height_m) const {
    const double day = start_day + time_s / 86'400;
    return temperature_c + seasonal_swing_c * portable::sin(2 * portable::pi * (day - 105) / 365) +
           daily_swing_c * portable::sin(2 * portable::pi * (hour_at(time_s) - 9) / 24) -
           lapse_c_per_m * height_m;
}

SunDirection Weather::to_sun(double time_s) const {
    const double day = start_day + time_s / 86'400;
    const SunsYear sun = year > 0 ? by_the_almanac(static_cast<int>(year), day) : in_any_year(day);
    const Vec2 declination = portable::direction(sun.declination);
    const Vec2 hour_angle =
        portable::direction(2 * portable::pi * (hour_at(time_s) - 12) / 24 + sun.lead);
    const Vec2 latitude = portable::direction(portable::radians(latitude_degrees));
    const float to_meridian = declination.x * hour_angle.x;
    return {-declination.x * hour_angle.y, latitude.x * declination.y - latitude.y * to_meridian,
            latitude.y * declination.y + latitude.x * to_meridian};
}

float Weather::light_at(double time_s) const {
    constexpr float dark_sine = -0.1564F;
    constexpr float bright_sine = 0.0523F;
    return std::clamp((to_sun(time_s).up - dark_sine) / (bright_sine - dark_sine), 0.0F, 1.0F);
}

Vec2 Weather::wind() const {
    if (wind_m_per_s == 0) return {};
    return portable::direction(portable::radians(270 - wind_from_degrees)) *
           static_cast<float>(wind_m_per_s);
}

}  // namespace skittish
