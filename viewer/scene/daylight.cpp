#include "viewer/scene/daylight.hpp"

#include <array>
#include <numbers>
#include <osg/Vec3d>

namespace skittish::viewer {
namespace {

constexpr double circle = 2 * std::numbers::pi;
constexpr double latitude = circle * 52 / 360;
constexpr double obliquity = circle * 23.44 / 360;
constexpr double spring_equinox_day = 80;

osg::Vec3f sun_direction(double day, double hour) {
    const double declination = obliquity * std::sin(circle * (day - spring_equinox_day) / 365);
    const double hour_angle = circle * (hour - 12) / 24;
    const double to_pole = std::sin(declination);
    const double to_meridian = std::cos(declination) * std::cos(hour_angle);
    return osg::Vec3d(-std::cos(declination) * std::sin(hour_angle),
                      std::cos(latitude) * to_pole - std::sin(latitude) * to_meridian,
                      std::sin(latitude) * to_pole + std::cos(latitude) * to_meridian);
}

struct Key {
    float sun_height;  ///< the sine of its elevation
    osg::Vec3f sun;
    osg::Vec3f ambient;
    osg::Vec3f zenith;
    osg::Vec3f horizon;
};

}  // namespace

Daylight daylight_at(const Weather& weather, double time_s) {
    // Chosen by eye. The night is far brighter than a real one, so that the herd can be seen.
    // clang-format off
    const auto keys = std::to_array<Key>({
        {-0.22F, {0.20F, 0.24F, 0.36F}, {0.22F, 0.26F, 0.42F}, {0.02F, 0.04F, 0.11F}, {0.08F, 0.12F, 0.22F}},
        {-0.04F, {0.00F, 0.00F, 0.00F}, {0.52F, 0.49F, 0.62F}, {0.13F, 0.18F, 0.40F}, {0.66F, 0.46F, 0.46F}},
        { 0.06F, {0.90F, 0.52F, 0.24F}, {0.68F, 0.62F, 0.68F}, {0.27F, 0.40F, 0.68F}, {0.97F, 0.74F, 0.55F}},
        { 0.28F, {0.80F, 0.63F, 0.40F}, {0.68F, 0.68F, 0.72F}, {0.28F, 0.50F, 0.82F}, {0.90F, 0.87F, 0.80F}},
        { 0.55F, {0.58F, 0.54F, 0.43F}, {0.63F, 0.66F, 0.72F}, {0.26F, 0.51F, 0.87F}, {0.78F, 0.87F, 0.93F}},
    });
    // clang-format on
    const osg::Vec3f sun =
        sun_direction(weather.start_day + time_s / 86'400, weather.hour_at(time_s));
    std::size_t above = 1;
    while (above + 1 < keys.size() && keys.at(above).sun_height < sun.z()) ++above;
    const Key& low = keys.at(above - 1);
    const Key& high = keys.at(above);
    const float share =
        std::clamp((sun.z() - low.sun_height) / (high.sun_height - low.sun_height), 0.0F, 1.0F);
    const auto mixed = [&](osg::Vec3f Key::* colour) {
        return low.*colour * (1 - share) + high.*colour * share;
    };
    // The moon is always full. It takes over at the key where there is no direct light.
    const bool moonlit = sun.z() < keys[1].sun_height;
    return {.to_sun = moonlit ? -sun : sun,
            .sun = mixed(&Key::sun),
            .ambient = mixed(&Key::ambient),
            .zenith = mixed(&Key::zenith),
            .horizon = mixed(&Key::horizon),
            .night = moonlit ? 1 - share : 0};
}

}  // namespace skittish::viewer
