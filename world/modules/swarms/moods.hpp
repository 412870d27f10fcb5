#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/vocabulary.hpp"
#include "common/xml/reader.hpp"

/// The moods of Katherine Law's "Emotion in Flocking", and the eight values that steer each.
///
/// A scenario chooses them on a <swarm>, whose attributes `--set`, events and `World::apply` reach
/// as `swarm.ATTRIBUTE`, or as `NAME.ATTRIBUTE` if it has a name:
///
///     <swarm species="bee" count="30" presets="law-final" mood="happy" noise="3"/>
///
/// - `presets` is `law-initial`, `law-final` or the path of a file that `to_xml` wrote.
/// - `mood` is one of `mood_names`, or `auto` for the swarm's own emotions to choose. Setting it
///   during a run drops the values that were given for the mood before.
/// - Each of `parameter_names` replaces the preset's value. The weights that are not given share
///   what is left of 100; if all four are given, they are scaled to total 100.
/// - `leader` is `roam`, `stop`, or a place to hold it at: "x y z".
namespace skittish::flight {

enum class Mood : std::uint8_t {
    normal,
    angry,
    happy,
    sad,
    frightened,
    neurotic,
    tired,
    confused,
    drunk,
};
inline constexpr auto mood_names = std::to_array<std::string_view>(
    {"normal", "angry", "happy", "sad", "frightened", "neurotic", "tired", "confused", "drunk"});
static_assert(mood_names.size() == index(Mood::drunk) + 1);

/// The first four are the weights. The two distances are in Law's units, of which her box has 300
/// to a side.
enum class Parameter : std::uint8_t {
    separation,
    following,
    centering,
    matching,
    range,
    avoid_distance,
    velocity,
    noise,
};
inline constexpr std::size_t weight_count = 4;
inline constexpr double total_weight = 100;
inline constexpr auto parameter_names =
    std::to_array<std::string_view>({"separation", "following", "centering", "matching", "range",
                                     "avoid-distance", "velocity", "noise"});
inline constexpr std::array<xml::Range, parameter_names.size()> parameter_ranges{{
    {0, total_weight, "a percentage"},
    {0, total_weight, "a percentage"},
    {0, total_weight, "a percentage"},
    {0, total_weight, "a percentage"},
    {0, 200, "a distance"},
    {0, 200, "a distance"},
    {0, 3},
    {0, 20},
}};

/// A value for each parameter.
struct Preset {
    std::array<double, parameter_names.size()> values{};

    double& operator[](Parameter which) { return values.at(index(which)); }
    double operator[](Parameter which) const { return values.at(index(which)); }
    friend bool operator==(const Preset&, const Preset&) = default;

    /// Scales the weights to total 100. If all are 0, they become equal.
    void normalise();
    /// Moves one slider. The other weights make way for a weight, and keep their proportions.
    void slide(Parameter which, double value);
};

/// By Mood.
using Presets = std::array<Preset, mood_names.size()>;

/// Values that replace a preset's.
using Adjustments = std::array<std::optional<double>, parameter_names.size()>;

/// Those of `parameter_names` that `element` has as attributes.
Adjustments read_adjustments(const xml::Element& element);
/// The weights that are not given share what is left of 100.
Preset adjusted(Preset preset, const Adjustments& given);

/// A shipped table, or a file beside the file `from`. What a file leaves out is `law-final`'s.
Presets load_presets(Sources& sources, const std::string& from, std::string_view name,
                     const Location& asker);
/// A whole file, which `load_presets` reads back to six digits.
std::string to_xml(const Presets& presets, const std::string& note);

}  // namespace skittish::flight
