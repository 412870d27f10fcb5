#pragma once

#include "world/schedule.hpp"

namespace skittish {

/// The parts of a body that a world can do without.
struct PartsInUse {
    Phases::Filter hunters;  ///< the cohorts that look for prey
    bool bands;
    bool flock_places;
    bool attention;
    bool water;
    bool goals;
    bool routes;
    bool stamina;
    bool starvation;
};

/// Works out which it uses. It also wires the brains, and has the schedule use the columns and
/// rows that no phase's Writes bring in.
PartsInUse parts_in_use(Schedule& schedule);

}  // namespace skittish
