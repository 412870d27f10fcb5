#pragma once

#include <array>

#include "lab/tracks/hints.hpp"

namespace skittish::lab {

/// A date, a time of day or both, taken apart.
struct Stamp {
    struct Date {
        std::array<int, 3> numbers{};    ///< in the order written
        std::optional<DateOrder> order;  ///< unless the spelling leaves it open, as 04/06/14 does

        /// The days since 1970, if the date exists when it is read in that order.
        [[nodiscard]] std::optional<int> day(DateOrder read_as) const;
    };

    std::optional<Date> date;
    std::optional<double> clock_s;
    /// Such as 07:30, which might be minutes and seconds.
    bool two_fields = false;
    /// Such as 01:12.0, which is all that a spreadsheet shows of a time with milliseconds.
    bool minutes_and_tenths = false;
    bool has_zone = false;
    double zone_s = 0;  ///< ahead of UTC
    std::string unknown_zone;
};

std::optional<Stamp> parse_stamp(std::string_view text);

}  // namespace skittish::lab
