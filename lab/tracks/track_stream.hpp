#pragma once

#include <functional>
#include <optional>
#include <span>

#include "common/vocabulary.hpp"
#include "lab/tracks/tracks.hpp"

namespace skittish::lab {

/// One animal in one sample. A dead one has no fix.
struct Sighting {
    AnimalId animal = 0;
    Action action = Action::stand;
    std::uint16_t fear = 0;  ///< thousandths
    Fix fix;
    bool is_scanning = false;
    bool decays = false;  ///< once it is dead, so it may be gone by the next sample
};

/// Takes a sample. One with nobody in it is a break, across which no velocity is taken.
using SampleSink = std::function<void(double time_s, std::span<const Sighting> sightings)>;

/// What the rules of docs/tracks.md did to a file.
struct Repairs {
    std::uint64_t fixes = 0;         ///< that were used
    std::uint64_t blank = 0;         ///< with no position or no time
    std::uint64_t flagged = 0;       ///< marked in the file as not to be used
    std::uint64_t repeated = 0;      ///< of an animal at a time that it already had
    std::uint64_t stray = 0;         ///< at a time far from the animal's others
    std::uint64_t spikes = 0;        ///< at a place far from them
    std::uint64_t gaps = 0;          ///< times that an animal was lost and found again
    std::uint64_t pauses = 0;        ///< times that all were
    std::uint64_t out_of_step = 0;   ///< fixes between the ticks of the common clock
    std::uint64_t interpolated = 0;  ///< positions that lie between two fixes

    Repairs& operator+=(const Repairs& more);
};

struct RepairCount {
    std::string_view name;
    std::uint64_t Repairs::* count;
};
inline constexpr auto repair_counts = std::to_array<RepairCount>({
    {"fixes", &Repairs::fixes},
    {"blank", &Repairs::blank},
    {"flagged", &Repairs::flagged},
    {"repeated", &Repairs::repeated},
    {"stray", &Repairs::stray},
    {"spikes", &Repairs::spikes},
    {"gaps", &Repairs::gaps},
    {"pauses", &Repairs::pauses},
    {"out_of_step", &Repairs::out_of_step},
    {"interpolated", &Repairs::interpolated},
});

/// Tracks as a stream of samples, so that neither a long recording nor a file of many short
/// tracks is ever held as a whole table of animals by times.
struct TrackStream {
    std::string name;
    std::vector<Tracks::Animal> animals;
    /// Gives every sample in order of time, and may be called again.
    std::function<void(const SampleSink&)> replay;

    bool has_behaviour = false;  ///< whether sightings have actions and fear
    std::string length_unit = "m";
    std::string time_unit = "s";
    /// When its time 0 is, in seconds since 1970, if it has dates. One with no zone counts as UTC.
    std::optional<double> start_utc_s;
    Repairs repairs;
    std::size_t files = 1;
    /// How the file was understood: which columns, and what clock.
    std::vector<std::string> notes;
};

/// `tracks` must outlive the result.
TrackStream stream_of(const Tracks& tracks);
/// Throws InputError if the table would be far larger than the fixes in it.
Tracks tracks_of(const TrackStream& stream);
/// Passes over the animals that `tracks` does not list.
void append(Tracks& tracks, double time_s, std::span<const Sighting> sightings);

/// Whether a kind's name is that of a usual threat to a herd.
bool is_predator_name(std::string_view kind);
/// Whether it is that, or the name of an animal that is often tracked.
bool is_animal_name(std::string_view word);

}  // namespace skittish::lab
