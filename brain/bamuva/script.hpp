#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/maths/vec.hpp"

/// BAMUVA, the first of Delgado-Mata's architectures (thesis section 5.1): behaviour patterns, in
/// packets, in a script.
namespace skittish::brain {

/// Straight lines through points in order of x, and level beyond the ends.
struct Curve {
    std::vector<Vec2> points;

    float operator()(float x) const;
    friend bool operator==(const Curve&, const Curve&) = default;
};

/// A response from -1 to 1, and how much it matters, from 0 to 1.
struct Utilitor {
    float response = 0;
    float utility = 0;
};

/// Eq. 5.4 to 5.6. With no utility in the sum, both parts are 0.
Utilitor synthesise(std::span<const Utilitor> utilitors);

/// A program's sensors are followed by a unit for each pattern, and then one for each step.
struct Script {
    enum class Motion : std::uint8_t { forward, turn };

    struct Pattern {
        std::uint16_t sensor = 0;
        Motion motion = Motion::forward;
        Curve response;
        Curve utility;

        friend bool operator==(const Pattern&, const Pattern&) = default;
    };

    struct Packet {
        std::string name;
        std::vector<std::uint16_t> patterns;

        friend bool operator==(const Packet&, const Packet&) = default;
    };

    /// It begins once the step before has lasted `after_s`, and its sensor is between two levels.
    struct Step {
        std::uint16_t packet = 0;
        std::uint32_t beacon = 0;  ///< that the beacon senses attend to, from 1
        std::optional<std::uint16_t> when;
        float above = -2;
        float below = 2;
        float after_s = 0;

        friend bool operator==(const Step&, const Step&) = default;
    };

    std::vector<Pattern> patterns;
    std::vector<Packet> packets;
    std::vector<Step> steps;
    bool repeat = false;

    // Rows of the state.
    static constexpr std::size_t beacon_row = 0;
    static constexpr std::size_t motions_row = 1;
    static constexpr std::size_t elapsed_row = 3;
    static constexpr float longest_step_s = 86'400;

    friend bool operator==(const Script&, const Script&) = default;
};

struct Program;
struct Batch;

/// One tick for each animal. Its choice is the step that it has reached.
void follow_script(const Program& program, const Script& script, float dt_s, const Batch& batch);

}  // namespace skittish::brain
