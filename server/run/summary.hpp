#pragma once

#include <optional>
#include <string>

#include "server/ranks/news.hpp"
#include "server/run/brain_processes.hpp"
#include "server/run/species_counts.hpp"

/// What a run says of itself at its end.
namespace skittish {

struct RunResult {
    bool complete = false;
    bool withdrawn = false;  ///< a restart came before its first tick, so it left no recording
    std::optional<std::string> hash;  ///< none if it was stopped in the middle of a tick
    Tick first_tick = 0;
    double wall_s = 0;
    double animal_steps_per_s = 0;
    double messages_a_tick = 0;  ///< between the ranks
    double bytes_a_tick = 0;
    FinalNews news;
    std::uint64_t deaths = 0;
    std::uint64_t living = 0;
    std::vector<std::string> species;  ///< a line on each

    /// Sets `deaths` and `living`.
    void count_lives(const World& world, std::span<const SpeciesCount> counts);
};

/// A few lines for a person.
std::string summary_of(const World& world, const RunResult& result, const BrainPlacement& placement,
                       const RunOptions& options);
/// The object of `run --json`.
std::string json_of(const World& world, const RunResult& result, bool resumed);

}  // namespace skittish
