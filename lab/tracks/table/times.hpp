#pragma once

#include "lab/tracks/table/columns.hpp"

namespace skittish::lab {

struct Times {
    enum class Scale : std::uint8_t { seconds, frames, time_of_day, calendar };

    Scale scale = Scale::seconds;
    std::vector<double> by_row;  ///< undefined where a time is missing or impossible
};

Times times_of(const Table& table, const Layout& layout, const TrackHints& hints);

}  // namespace skittish::lab
