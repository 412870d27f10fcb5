#pragma once

#include <limits>
#include <string>
#include <vector>

#include "lab/chart.hpp"
#include "server/watch/feed.hpp"

/// Charts of what happens in a live or recorded world.
namespace skittish::lab {

struct Trace {
    // Each of these four is of the whole world, in place of one animal's signals.
    bool paths = false;
    bool populations = false;
    bool genes = false;  ///< how far the mean of each has moved
    std::string gene;    ///< the mean and the spread of this one

    AnimalId animal = no_animal;  ///< by default, the first that has a brain
    std::string species;          ///< if given, the first of these that has one
    /// Units of the brain, or "speed", "x", "y" or "z". By default, the units marked `plot`.
    std::vector<std::string> signals;
    std::string against;  ///< a signal, or empty for time
    double from_s = 0;
    double until_s = std::numeric_limits<double>::infinity();
};

/// A live world is followed until `until_s`, its end, or an interrupt.
Chart chart_of(Feed& feed, const Trace& trace);

}  // namespace skittish::lab
