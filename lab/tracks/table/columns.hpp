#pragma once

#include "lab/tracks/table/table.hpp"

namespace skittish::lab {

/// What each column of a table is for.
struct Layout {
    using Column = std::optional<std::size_t>;

    /// A long table has one, and a wide table has one for each animal.
    struct Position {
        std::size_t x;
        std::size_t y;
        std::string animal;
    };
    std::vector<Position> positions;
    bool geographic = false;

    Column time;
    bool counts_frames = false;
    Column date;
    /// Year, month, day, hour, minute and second, or the first few, each in its own column.
    std::vector<std::size_t> calendar;

    Column id;
    Column kind;
    std::vector<std::size_t> trial;
    std::vector<std::size_t> true_if_bad;
    Column false_if_bad;

    // Those of an exported recording.
    Column action;
    Column fear;
    Column posture;
};

/// Whether these could be the header of tracks.
bool names_a_position(std::span<const std::string> names, const TrackHints& hints);

/// Throws where a column is missing or there is a choice, and names the flag to give.
Layout layout_of(const Table& table, const TrackHints& hints);

/// "time from t, animal from tag, ..."
std::string describe(const Layout& layout, const Table& table);

}  // namespace skittish::lab
