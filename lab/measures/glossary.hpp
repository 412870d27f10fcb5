#pragma once

#include <string>
#include <string_view>

/// What each measure of a run means, in words for a report.
namespace skittish::lab {

struct Unit {
    std::string_view symbol;  ///< to follow a number; empty for a pure number
    std::string_view name;
};

namespace units {
inline constexpr Unit metres{"m", "metres"};
inline constexpr Unit seconds{"s", "seconds"};
inline constexpr Unit metres_a_second{"m/s", "metres a second"};
inline constexpr Unit per_minute{"a minute", "times a minute"};
inline constexpr Unit count{"", "a count"};
inline constexpr Unit patterns{"", "a number of patterns"};
inline constexpr Unit ratio{"", "a ratio"};
inline constexpr Unit share{"", "from 0 to 1"};
inline constexpr Unit of_gene{"", "in the unit of the value that the gene sets"};
}  // namespace units

struct MeasureDefinition {
    std::string name;     ///< its column in results.csv
    std::string subject;  ///< can begin a sentence: "The mean speed"
    Unit unit;
    std::string meaning;  ///< in whole sentences
    /// What a higher and a lower value say of the animals, where the name could mislead.
    std::string_view if_higher;
    std::string_view if_lower;

    /// "speed (m/s)"
    [[nodiscard]] std::string axis_label() const;
};

/// Of a name in Observation::row. Throws std::logic_error for any other.
MeasureDefinition definition_of(std::string_view name);

}  // namespace skittish::lab
