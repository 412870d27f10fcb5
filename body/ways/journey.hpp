#pragma once

#include <map>

#include "common/checkpoint.hpp"
#include "environment/routes.hpp"

namespace skittish {

/// Why an animal is going somewhere.
enum class Errand : std::uint8_t { goal, water, company };

/// An errand that cannot be walked in a straight line.
struct Journey {
    /// An individual whom the brain has refused to pass.
    struct Shunned {
        AnimalId id;
        Vec2 place;  ///< when the route was planned
        float unseen_s = 0;
    };

    Route route;  ///< empty if there is none
    std::vector<Shunned> shunned;
    Vec2 planned_from;
    Vec2 planned_to;
    bool stale = true;
};

using Journeys = std::map<std::pair<AnimalId, Errand>, Journey>;

void save_journeys(const Journeys& journeys, Checkpoint& checkpoint);
/// Throws Malformed.
Journeys restore_journeys(const Checkpoint& checkpoint, std::size_t animals);

}  // namespace skittish
