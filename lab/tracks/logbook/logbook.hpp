#pragma once

#include "common/error.hpp"
#include "lab/tracks/hints.hpp"
#include "lab/tracks/survey.hpp"
#include "lab/tracks/table/times.hpp"

/// The steps from a table to a survey.
namespace skittish::lab {

struct TimedSighting {
    std::int64_t time_us;
    Sighting sighting;
};

/// The fixes of one herd as its files have them: in any order, and each on its own clock.
struct Logbook {
    Survey survey;  ///< as yet with nothing to replay
    std::vector<TimedSighting> entries;
    Times::Scale time_scale = Times::Scale::seconds;
    bool geographic = false;  ///< x and y are longitude and latitude
};

/// One for each trial in the table. An animal with no id has no name, and likewise for its kind.
std::vector<Logbook> logbooks_of(const Table& table, const TrackHints& hints, Warnings& warnings);

/// Joins the animals whose ids are spelt two ways, gives each a kind, and puts them in order of
/// name.
void settle_animals(Logbook& book, const TrackHints& hints);

/// From degrees to metres.
void project(Logbook& book, Warnings& warnings);

/// Sorts the entries by animal and time, and takes out repeats, stray times and spikes.
void clean(Logbook& book, const TrackHints& hints);

/// Puts the animals of a clean logbook on one clock, which starts at 0.
Survey synchronised(Logbook book, const TrackHints& hints);

}  // namespace skittish::lab
