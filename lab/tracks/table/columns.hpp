#pragma once

#include "lab/tracks/table/known_layouts.hpp"
#include "lab/tracks/table/table.hpp"

namespace skittish::lab {

/// What each column of a table is for.
struct Layout {
    using Column = std::optional<std::size_t>;

    const KnownLayout* known = nullptr;

    /// The coordinates of one point on a body. If x is y, that column holds both.
    struct Point {
        std::size_t x;
        std::size_t y;
        Column likelihood;
        std::string part;
    };
    /// A long table has one, and a wide table has one for each animal.
    struct Position {
        std::vector<Point> points;  ///< of which the mean is taken
        std::string animal;
        std::string arena;
    };
    std::vector<Position> positions;
    bool geographic = false;
    /// In a table with a row for each body part, the column that names it, and the one to keep.
    Column part;
    std::string kept_part;

    /// With neither this nor a calendar, each row is a frame.
    Column time;
    bool counts_frames = false;
    Column frame;  ///< whether or not it gives the time
    Column date;
    /// Year, month, day, hour, minute and second, or the first few, each in its own column.
    std::vector<std::size_t> calendar;

    Column id;
    Column kind;
    std::vector<std::size_t> trial;
    std::vector<std::size_t> true_if_bad;

    // Those of Movebank.
    Column visible;
    Column marked_valid;
    std::vector<std::size_t> marked_outlier;

    // Those of an exported recording.
    Column action;
    Column fear;
    Column posture;

    /// What was chosen among rival columns, as phrases.
    std::vector<std::string> choices;
    /// What the user should check.
    std::vector<std::string> doubts;
};

/// Whether these could be the header of tracks.
bool names_a_position(std::span<const std::string> names, const TrackHints& hints);

/// Throws where a column is missing or there is a choice, and names the flag to give.
Layout layout_of(const Table& table, const TrackHints& hints);

/// "time from t, animal from tag, ..."
std::string describe(const Layout& layout, const Table& table);

}  // namespace skittish::lab
