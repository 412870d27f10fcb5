#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "common/vocabulary.hpp"

namespace skittish {

/// Something from outside that changed the run and cannot be worked out again.
struct Input {
    /// These animals' intents came too late for the tick.
    static constexpr std::string_view late = "late";
    /// These animals were given the brain in `text` or, if that is empty, the scenario's own again.
    static constexpr std::string_view brain = "brain";
    /// These animals were handed to outside brains, for good.
    static constexpr std::string_view outside = "outside";
    /// What outside brains gave for these animals; world/inputs/intents.hpp makes and reads it.
    static constexpr std::string_view intents = "intents";
    /// What a watcher does; world/inputs/interventions.hpp makes these.
    static constexpr std::string_view set = "set";
    static constexpr std::string_view place = "place";
    static constexpr std::string_view drag = "drag";
    static constexpr std::string_view release = "release";
    static constexpr std::string_view remove = "remove";
    static constexpr std::string_view deed = "deed";
    /// A watcher's control of the clock, which changes no result.
    static constexpr std::string_view pause = "pause";
    static constexpr std::string_view play = "play";
    static constexpr std::string_view step = "step";
    static constexpr std::string_view speed = "speed";

    Tick tick = 0;
    std::string kind;
    std::vector<AnimalId> animals;
    std::string text;

    [[nodiscard]] bool is_of_the_clock() const {
        return kind == pause || kind == play || kind == step || kind == speed;
    }

    /// Whether it takes effect between sensing and thinking, and not before both.
    [[nodiscard]] bool is_of_thinking() const { return kind == late || kind == intents; }
    [[nodiscard]] bool is_of_brains() const {
        return is_of_thinking() || kind == brain || kind == outside;
    }

    static auto fields(auto& m) { return std::tie(m.tick, m.kind, m.animals, m.text); }
    friend bool operator==(const Input&, const Input&) = default;
};

}  // namespace skittish
