#pragma once

#include <osg/Vec3f>

#include "environment/weather.hpp"

namespace skittish::viewer {

/// The light at one moment. Colours are as the screen shows them, not linear.
struct Daylight {
    osg::Vec3f to_sun;  ///< a unit vector. At night it points to the moon
    osg::Vec3f sun;
    osg::Vec3f ambient;
    osg::Vec3f zenith;
    osg::Vec3f horizon;  ///< which is also the colour of the haze
    float night = 0;     ///< 1 once the stars are out
};

/// At 52° north, on the weather's day and hour.
Daylight daylight_at(const Weather& weather, double time_s);

}  // namespace skittish::viewer
