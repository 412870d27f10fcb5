#pragma once

#include "lab/measures/measures.hpp"
#include "world/scenario/scenario.hpp"

/// How like some real tracks the runs of a scenario are.
namespace skittish::lab {

/// What real tracks measure, and how runs must be measured to compare with that.
struct Target {
    Measures real;
    MeasureOptions for_runs;
};
Target target_of(const Scenario& scenario, std::span<const Tracks> tracks, MeasureOptions options);

struct Similarity {
    Measures real;
    Measures simulated;
    std::uint32_t runs = 0;
    /// The runs that reached the fold, if the scenario waits for that.
    std::optional<std::uint32_t> arrived;

    /// Simulated less real mean, in real standard deviations. Undefined if either lacks the
    /// measure.
    [[nodiscard]] double gap(std::size_t measure) const;
};

/// Pools runs on consecutive seeds.
Similarity similarity_of(const Recipe& recipe, const Target& target, std::uint64_t first_seed,
                         std::uint32_t seeds);

}  // namespace skittish::lab
