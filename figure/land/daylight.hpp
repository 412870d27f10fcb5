#pragma once

#include <glm/vec3.hpp>

#include "environment/weather.hpp"

namespace skittish::figure::land {

/// The light at one moment. Colours are as the screen shows them, not linear.
struct Daylight {
    glm::vec3 to_sun;  ///< a unit vector. At night it points to the moon
    glm::vec3 sun;
    glm::vec3 ambient;
    glm::vec3 zenith;
    glm::vec3 horizon;  ///< which is also the colour of the haze
    float night = 0;    ///< 1 once the stars are out
};

/// At 52° north, on the weather's day and hour.
Daylight daylight_at(const Weather& weather, double time_s);

}  // namespace skittish::figure::land
