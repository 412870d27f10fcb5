#pragma once

#include "common/error.hpp"
#include "lab/tracks/hints.hpp"
#include "lab/tracks/table/times.hpp"
#include "lab/tracks/track_stream.hpp"

/// The steps from a table to a TrackStream.
namespace skittish::lab {

struct TimedSighting {
    std::int64_t time_us;
    Sighting sighting;
};

/// The fixes of one herd as its files have them: in any order, and each on its own clock.
struct RawFixes {
    TrackStream stream;  ///< as yet with nothing to replay
    std::vector<TimedSighting> entries;
    Times::Scale time_scale = Times::Scale::seconds;
    bool geographic = false;  ///< x and y are longitude and latitude
    bool local_time = false;
    bool to_the_minute = false;
    bool wraps = false;              ///< the world's edges may be joined
    std::vector<std::string> parts;  ///< of the body, by which it was read
};

/// One for each trial in the table. An animal with no id has no name, and likewise for its kind.
std::vector<RawFixes> raw_fixes_of(const Table& table, const TrackHints& hints, Warnings& warnings);

/// The same for 1, 01 and 1.0, and for Queen, QUEEN and "Queen.", in any script.
std::string loosely(std::string_view name);

/// Joins the animals whose ids are spelt two ways, gives each a kind, and puts them in order of
/// name.
void settle_animals(RawFixes& book, const TrackHints& hints, Warnings& warnings);

/// From degrees to metres.
void project(RawFixes& book, const TrackHints& hints, Warnings& warnings);

/// Takes daylight saving's hour out of local times, or puts it back, where the fixes show that the
/// clocks changed. The entries must be in the order of their files.
void undo_clock_changes(RawFixes& book, Warnings& warnings);

/// Sorts the entries by animal and time, and takes out repeats and stray times.
void clean(RawFixes& book, Warnings& warnings);

/// Drops the fixes that are far off the animal's path. The entries must have been sorted and
/// cleaned.
void drop_spikes(RawFixes& book, const TrackHints& hints, Warnings& warnings);

/// Puts all animals on one clock, which starts at 0. The entries must have been sorted and cleaned.
TrackStream synchronised(RawFixes book, const TrackHints& hints);

}  // namespace skittish::lab
