#pragma once

#include <algorithm>

#include "lab/tracks/fixes/raw_fixes.hpp"

namespace skittish::lab {

using Micros = std::int64_t;
using Entries = std::vector<TimedSighting>;
/// The entries of one animal, in order of time.
using Trail = std::span<const TimedSighting>;

/// Splits entries that are sorted by animal and time into one trail for each animal.
std::vector<Trail> trails_in(const Entries& entries);
std::vector<Micros> distinct_times(const Entries& entries);

/// Takes out the entries that are marked, and returns how many.
std::size_t drop_marked(Entries& entries, const std::vector<bool>& marks);

/// The lower median, or 0 if there are no intervals.
Micros median_interval(std::vector<Micros> intervals);
Micros usual_interval(Trail trail);

/// A longer wait than this many usual intervals is a gap.
inline constexpr double gap_intervals = 1.5;

inline bool exceeds(Micros span, double intervals, Micros usual) {
    return static_cast<double>(span) > intervals * static_cast<double>(usual);
}

}  // namespace skittish::lab
