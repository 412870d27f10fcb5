#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "lab/measures/escapes.hpp"
#include "lab/measures/grazing.hpp"
#include "lab/tracks/track_stream.hpp"

/// How a herd moves, measured alike for real animals and simulated ones.
namespace skittish::lab {

/// What is measured in every sample.
enum class Measure : std::uint8_t {
    speed,
    polarisation,
    cohesion,
    nearest_neighbour,
    elongation,
    threat_distance,
};
inline constexpr auto measure_names = std::to_array<std::string_view>(
    {"speed", "polarisation", "cohesion", "nearest_neighbour", "elongation", "threat_distance"});

/// How often a run is sampled, unless a step is given.
inline constexpr double usual_rate_hz = 10;

struct MeasureOptions {
    std::string kind;    ///< by default, the most numerous
    std::string threat;  ///< the kind that distance is measured to; by default, its predators
    /// Seconds between the samples used. By default, all that there are.
    std::optional<double> step_s;
    double from_s = 0;
    double until_s = std::numeric_limits<double>::infinity();
    bool complexity = true;  ///< the one measure that is slow
    Fix origin{0, 0};        ///< for complexity that is not centred
    bool bouts = true;       ///< grazing and escapes
    bool series = false;     ///< keep every sample's readings
};

/// The measures of one sample. Its speed is the mean over the animals.
struct Reading {
    double time_s = 0;
    std::size_t animals = 0;
    std::array<double, measure_names.size()> values{};
};

/// A spell in which some animal of the kind is always afraid.
struct Alarm {
    std::size_t animals = 0;  ///< that it reached
    double start_s = undefined;
    double spread_s = undefined;  ///< until the last of them took fright
    double reach_m = undefined;   ///< the farthest from its start that one took fright
    double speed_m_per_s = undefined;
};

/// What only a simulation can tell of a kind.
struct Behaviour {
    /// How often a living animal was seen at each action.
    std::array<std::uint64_t, action_names.size()> actions{};
    /// From the first animal that took fright to the nearest predator, at that moment.
    double detection_m = undefined;
    std::uint64_t scans = 0;  ///< how often one that grazed had raised its head to look round
    std::size_t alarms = 0;
    Alarm widest_alarm;
    std::size_t catches = 0;
    std::size_t deaths = 0;  ///< of any cause
    std::size_t survivors = 0;

    /// Of the time alive.
    [[nodiscard]] double share(Action action) const;
    /// The share of the time at grazing that is spent scanning.
    [[nodiscard]] double vigilance() const;
};

struct Measures {
    std::string kind;
    std::array<Spread, measure_names.size()> spreads;
    double complexity = undefined;
    double centred_complexity = undefined;
    std::vector<double> singular_values;  ///< those of `complexity`, largest first

    std::size_t animals = 0;  ///< of the kind
    std::size_t samples = 0;
    double duration_s = 0;
    std::size_t present_throughout = 0;
    /// Complexity used every nth sample. This n is above 1 only if there were too many samples.
    std::size_t complexity_stride = 1;
    /// These two are empty unless the tracks are in metres and seconds.
    Grazing grazing;
    std::vector<Escape> escapes;
    std::optional<Behaviour> behaviour;
    std::vector<Reading> series;
};

/// Some animals of one kind.
struct Headcount {
    std::string_view kind;
    bool predator = false;
    std::size_t animals = 1;
};

/// The most numerous kind; of equals, the first that is not a predator.
std::string commonest_kind(std::span<const Headcount> groups);
std::string commonest_kind(std::span<const Tracks::Animal> animals);

Measures measure(const Tracks& tracks, const MeasureOptions& options);
Measures measure(const TrackStream& stream, const MeasureOptions& options);
/// The spreads of all the samples together, and the mean of the complexities.
Measures pooled(std::span<const Measures> parts);

}  // namespace skittish::lab
