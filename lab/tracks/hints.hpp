#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skittish::lab {

enum class DateOrder : std::uint8_t { dmy, mdy, ymd };
enum class Grouping : std::uint8_t { together, apart };

/// What the user says of a file, where the file cannot.
struct TrackHints {
    // The names of columns.
    std::string id;
    std::string kind;
    std::string trial;
    std::string time;
    std::string date;
    std::string x;
    std::string y;
    std::string longitude;
    std::string latitude;
    std::vector<std::string> header;  ///< for a file with none

    std::string default_kind;  ///< for a file that names none
    std::optional<double> frames_per_s;
    std::optional<double> metres_per_unit;
    std::optional<double> time_unit_s;
    std::optional<DateOrder> date_order;
    std::optional<char> decimal_mark;

    std::optional<Grouping> grouping;
    std::optional<double> top_speed;   ///< above which a lone fix is an error
    std::optional<double> resample_s;  ///< the step of a common clock
    std::optional<double> bridge_s;    ///< the longest gap to interpolate across
};

}  // namespace skittish::lab
