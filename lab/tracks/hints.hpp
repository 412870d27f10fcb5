#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "environment/maps/site.hpp"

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

    /// The body parts whose mean is the animal's position, or "none" if each is an animal.
    std::vector<std::string> parts;
    /// Those that an earlier file was read by, since a herd must be measured at one point.
    std::vector<std::string> earlier_parts;
    double least_likelihood = 0.6;  ///< DeepLabCut's own pcutoff

    std::string default_kind;  ///< for a file that names none
    std::optional<double> frames_per_s;
    std::optional<double> recorded_frames_per_s;  ///< from a file beside the table
    std::optional<double> metres_per_unit;
    std::optional<double> time_unit_s;
    std::optional<DateOrder> date_order;
    std::optional<char> decimal_mark;
    std::string encoding;  ///< of a file with no byte-order mark; empty for UTF-8

    /// Degrees are projected about this, or else about the middle of the fixes.
    std::optional<GlobePoint> origin;
    bool large = false;  ///< whether the usual limits on a table's size are lifted
    std::optional<Grouping> grouping;
    std::optional<double> top_speed;   ///< above which a lone fix is an error
    std::optional<double> resample_s;  ///< the step of a common clock
    std::optional<double> bridge_s;    ///< the longest gap to interpolate across
};

}  // namespace skittish::lab
