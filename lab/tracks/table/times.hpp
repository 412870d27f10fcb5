#pragma once

#include "lab/tracks/table/columns.hpp"

namespace skittish::lab {

struct Times {
    enum class Scale : std::uint8_t { seconds, frames, time_of_day, calendar };

    Scale scale = Scale::seconds;
    std::vector<double> by_row;  ///< undefined where a time is missing or impossible

    bool unit_is_assumed = false;  ///< they are plain numbers, taken as seconds
    bool local = false;            ///< they are dates with no zone, so the clocks may change
    bool to_the_minute = false;    ///< they are written with no seconds
};

/// From the layout's columns, as they stand.
Times times_of(const Table& table, const Layout& layout, const TrackHints& hints);

/// From the best of the columns that tell the time, which the layout is changed to name. Throws
/// InputError where they disagree.
Times compared_times(const Table& table, Layout& layout, const TrackHints& hints);

}  // namespace skittish::lab
