#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace skittish::lab {

inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// Metres east and north, or undefined where an animal was not seen.
struct Fix {
    double x = undefined;
    double y = undefined;

    [[nodiscard]] bool present() const { return !std::isnan(x); }
};

inline double distance(Fix a, Fix b) {
    return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/// Where some animals were, real or simulated, on one clock.
struct Tracks {
    struct Animal {
        std::string name;
        std::string kind;
        bool predator = false;           ///< whatever its kind is called
        std::optional<bool> was_caught;  ///< if it died of a known cause
    };
    struct Sample {
        double time_s = 0;
        std::vector<Fix> fixes;  ///< by animal
    };

    std::string name;
    std::vector<Animal> animals;
    std::vector<Sample> samples;  ///< in order of time
};

}  // namespace skittish::lab
