#pragma once

#include <functional>

#include "lab/measures/measures.hpp"

namespace skittish {
class World;
}

namespace skittish::lab {

/// All that `analyze` finds in the recording of a run.
struct Observation {
    Measures measures;
    /// Every finding as a name and a number, for a table: the means, the complexities, time
    /// budgets, the alarm and catches. The names are the same for every run.
    std::vector<std::pair<std::string, double>> row;
    /// The same for the species that breed, whose names depend on the scenario.
    std::vector<std::pair<std::string, double>> populations;
    Tracks tracks;  ///< of the founders, and only if asked for
};

/// Steps `world` until it is over, and measures it as if it had been recorded. Throws
/// std::runtime_error if `stop`, which is called often, returns true.
Observation observe_run(World& world, const MeasureOptions& options, bool keep_tracks,
                        const std::function<bool()>& stop);

}  // namespace skittish::lab
