#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/tracks/table/usual_names.hpp"

namespace skittish::lab {

/// What a program's documents say of the tables that it writes. Patterns are those of
/// `match_name`, separated by |. Lists of keys are as in usual_names.hpp.
struct KnownLayout {
    std::string_view program;
    /// The header has a column for each of these patterns.
    std::string_view signature;
    /// The patterns of coordinates. With none, the usual names are looked for.
    std::string_view positions;
    /// The body part of a position that names none.
    std::string_view unnamed_part;
    /// A name that stands among the animals' but is no animal.
    std::string_view not_an_animal;

    std::string_view times = usual::times;
    std::string_view frames = usual::frames;
    /// The first of these that holds anything names the animal.
    std::string_view ids = usual::sure_ids;
    std::string_view kinds = usual::kinds;

    std::optional<double> timestamp_unit_s;
    bool exact_frames = false;     ///< frames are always whole numbers, and times are in seconds
    bool unscaled = false;         ///< lengths are pixels or cells, unless they have a unit
    bool rows_are_frames = false;  ///< if there is no time
    bool utc = false;              ///< times are in UTC, whether or not they say so
    bool wraps = false;            ///< the world's edges may be joined
    std::optional<double> lost;    ///< both coordinates of an animal that was not found

    /// Goes in the notes.
    std::string_view remark;
    bool readable = true;
    /// What to export instead, if the table is not readable or has no positions.
    std::string_view advice;
};

/// The layout of this header. If it is not known, the program has no name.
const KnownLayout& known_layout_of(std::span<const std::string> header);

struct NameFields {
    std::string animal;
    std::string part;
    std::string trial;
};

/// Matches a whole name in any letter case, without the unit in brackets at its end. In the
/// pattern, {axis} stands for `axis`, and {animal}, {part}, {trial} and {} for any text.
std::optional<NameFields> match_name(std::string_view pattern, std::string_view name,
                                     std::string_view axis = "x");

/// The patterns in a list that has | between them.
std::vector<std::string_view> patterns_in(std::string_view list);

}  // namespace skittish::lab
