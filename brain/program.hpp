#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "brain/bamuva/script.hpp"
#include "brain/memory.hpp"
#include "common/trait.hpp"

namespace skittish::brain {

/// The parts of a brain, in the order that signals flow through them.
enum class Part : std::uint8_t { sensor, drive, emotion, top, intermediate, bottom };

/// What a node of the basal ganglia does to the sum of its inputs.
enum class Function : std::uint8_t { tanh, sigmoid, linear };
inline constexpr auto function_names =
    std::to_array<std::string_view>({"tanh", "sigmoid", "linear"});

/// What an emotion makes of the sum of its inputs.
enum class Shape : std::uint8_t { sigmoid, sine, cosine };
inline constexpr auto shape_names = std::to_array<std::string_view>({"sigmoid", "sine", "cosine"});

/// A drive is the logistic function of a level that stays within ± this.
inline constexpr float drive_limit = 4;

/// A unit's numbers. Each part uses its own few.
struct Parameters {
    Trait weight = 1;     ///< sensor
    Trait bias = 0;       ///< added to the inputs; for a drive, its growth per second
    Trait start = -2;     ///< drive: its level at the start
    Trait spread = 0;     ///< drive: how far individuals start from that
    Trait threshold = 0;  ///< emotion, and sigmoid node
    Trait gain = 10;      ///< emotion, and sigmoid node
    Trait rise_s = 0.3F;  ///< emotion
    Trait fall_s = 8;     ///< emotion
    Function function = Function::tanh;   ///< node
    Action action = Action::stand;        ///< bottom node
    Shape shape = Shape::sigmoid;         ///< emotion
    Trait power = 1;                      ///< emotion that is a sine or a cosine
    std::optional<std::uint8_t> feeling;  ///< sensor of the memory, not the body: in feeling_names
    bool plot = false;

    friend bool operator==(const Parameters&, const Parameters&) = default;
};

/// The name by which a body knows an emotion: "fear" for both "fear" and the thesis's
/// "A_FearSystem".
std::string emotion_name(std::string_view unit_name);

/// A brain compiled to flat arrays. It never changes; an animal's own state is kept apart.
///
/// That state is a `choice` (an index into `choices`) and rows of floats: two for each drive (its
/// level, and the rounding error carried into the next step), then one for each emotion. Those
/// of a memory or a script follow, and last the animal's own values of the numbers that vary.
struct Program {
    static constexpr std::uint16_t none = 0xFFFF;

    struct Input {
        std::uint16_t from;
        std::uint16_t times;  ///< a second unit that multiplies the first, or `none`
        Trait weight;

        friend bool operator==(const Input&, const Input&) = default;
    };

    struct Unit {
        std::string name;
        Part part;
        Parameters parameters;
        std::uint32_t first_input = 0;
        std::uint32_t input_count = 0;
        std::uint16_t row = none;  ///< of a sensor in a percept, or a drive or emotion in the state

        friend bool operator==(const Unit&, const Unit&) = default;
    };

    struct Bounds {
        float low;
        float high;

        friend bool operator==(const Bounds&, const Bounds&) = default;
    };

    std::vector<Unit> units;  ///< by part, and within a part as written
    std::vector<Input> inputs;
    std::vector<std::uint16_t> order;    ///< every unit after those that it listens to
    std::vector<std::uint16_t> choices;  ///< the bottom nodes
    std::vector<std::string> senses;     ///< the rows of a percept
    std::size_t drive_count = 0;
    std::size_t network_rows = 0;  ///< those of drives and emotions
    std::size_t own_rows = 0;      ///< those of the numbers that vary
    std::size_t state_rows = 0;
    Trait persistence = 0;  ///< added to the current choice, so that an animal does not dither

    std::optional<Memory> memory;
    std::optional<Script> script;  ///< if there is one, the units only show it
    std::vector<Bounds> later_rows;
    std::array<std::uint16_t, wish_count> wish_rows{none, none, none, none};

    void add_rows(std::size_t count, Bounds bounds) {
        later_rows.insert(later_rows.end(), count, bounds);
        state_rows += count;
    }
    void add_wish(Wish wish, Bounds bounds) {
        wish_rows.at(index(wish)) = static_cast<std::uint16_t>(state_rows);
        add_rows(1, bounds);
    }
    /// Adds the row for a number that varies.
    std::uint16_t add_own_row(Bounds bounds) {
        ++own_rows;
        add_rows(1, bounds);
        return static_cast<std::uint16_t>(state_rows - 1);
    }

    [[nodiscard]] std::span<const Input> inputs_of(const Unit& unit) const {
        return std::span(inputs).subspan(unit.first_input, unit.input_count);
    }
    [[nodiscard]] Action action_of(std::uint8_t choice) const {
        return units[choices[choice]].parameters.action;
    }
    [[nodiscard]] bool may_choose(Action action) const {
        return std::ranges::any_of(
            choices, [&](std::uint16_t unit) { return units[unit].parameters.action == action; });
    }
    /// Null if there is none of that name.
    [[nodiscard]] const Unit* find(std::string_view name) const {
        const auto found = std::ranges::find(units, name, &Unit::name);
        return found == units.end() ? nullptr : &*found;
    }

    /// The values that thinking can leave in this row of the state.
    [[nodiscard]] Bounds bounds_of(std::size_t row) const {
        if (row >= network_rows) return later_rows[row - network_rows];
        if (row >= 2 * drive_count) return {0, 1};
        const float limit = row % 2 == 0 ? drive_limit : 1e-5F;
        return {-limit, limit};
    }
    /// A NaN never is.
    [[nodiscard]] bool is_possible(std::size_t row, float value) const {
        return value >= bounds_of(row).low && value <= bounds_of(row).high;
    }

    friend bool operator==(const Program&, const Program&) = default;
};

}  // namespace skittish::brain
