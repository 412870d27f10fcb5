#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

/// The words that a body and a brain share. Recordings store actions and postures by number, so
/// those lists only ever grow at the end.
namespace skittish {

using AnimalId = std::uint32_t;
using Tick = std::uint32_t;

inline constexpr AnimalId no_animal = ~AnimalId{0};

/// What a body can report. docs/model.md defines each.
enum class Sense : std::uint8_t {
    flight_zone,
    predator,
    companions,
    flock_afar,
    crowding,
    prey,
    carcass,
    fear_scent,
    anger_scent,
    joy_scent,
    water_scent,
    food_scent,
    water_known,
    food_at_mouth,
    water_at_mouth,
    chewing,
    swallowing,
    fullness,
    running,
    roaming,
    resting,
    heat,
    boldness,
    stray,
    folded,
    strength,
    illness,
    gaining,
    goal,
    no_route,
    ring_gap,
    ring_clock,
    rival_speed,
    whisker_left,
    whisker_ahead,
    whisker_right,
    beacon_near,
    beacon_bearing,
    whim,
    seen,  ///< the first of the senses in common/stimuli.hpp, which come last
};
inline constexpr auto sense_names = std::to_array<std::string_view>({
    "flight-zone",   "predator",    "companions",     "flock-afar",     "crowding",
    "prey",          "carcass",     "fear-scent",     "anger-scent",    "joy-scent",
    "water-scent",   "food-scent",  "water-known",    "food-at-mouth",  "water-at-mouth",
    "chewing",       "swallowing",  "fullness",       "running",        "roaming",
    "resting",       "heat",        "boldness",       "stray",          "folded",
    "strength",      "illness",     "gaining",        "goal",           "no-route",
    "ring-gap",      "ring-clock",  "rival-speed",    "whisker-left",   "whisker-ahead",
    "whisker-right", "beacon-near", "beacon-bearing", "whim",           "seen1-who",
    "seen1-look",    "seen1-deed",  "seen1-near",     "seen1-on-route", "seen2-who",
    "seen2-look",    "seen2-deed",  "seen2-near",     "seen2-on-route", "seen3-who",
    "seen3-look",    "seen3-deed",  "seen3-near",     "seen3-on-route", "seen4-who",
    "seen4-look",    "seen4-deed",  "seen4-near",     "seen4-on-route",
});

/// What a brain can ask of its body. `dead` is the world's to give.
enum class Action : std::uint8_t {
    dead,
    stand,
    graze,
    drink,
    ruminate,
    wander,
    flee,
    stalk,
    chase,
    feed,
    rest,
    move,  ///< at the velocity that the brain gives
    collect,
    drive,
    travel,    ///< to its goal
    approach,  ///< the individual of Wish::focus
    avoid,
    huddle,
    steer,  ///< by Wish::forward and Wish::turn alone, heedless of barriers
};
inline constexpr auto action_names = std::to_array<std::string_view>(
    {"dead", "stand", "graze", "drink", "ruminate", "wander", "flee", "stalk", "chase", "feed",
     "rest", "move", "collect", "drive", "travel", "approach", "avoid", "huddle", "steer"});

/// What some brains say beside their action.
enum class Wish : std::uint8_t {
    focus,    ///< whom or which beacon the animal attends to, from 1
    shun,     ///< whom the proposed route passes too near, likewise
    forward,  ///< shares of the top speed and of the sharpest turn, from -1 to 1
    turn,
};
inline constexpr std::size_t wish_count = 4;
/// Ids travel as floats in percepts and wishes.
inline constexpr float largest_whole_float = 16'777'216;

/// What a body is doing about its action. The first seven are the states of Delgado-Mata's
/// grazing automaton.
enum class Posture : std::uint8_t {
    standing,
    walking,
    turning_left,
    turning_right,
    lowering_head,
    eating,
    raising_head,
    drinking,
    lying,
    running,
    dead,
    absent,  ///< taken out of the world
    flying,
};
inline constexpr auto posture_names = std::to_array<std::string_view>(
    {"standing", "walking", "turning-left", "turning-right", "lowering-head", "eating",
     "raising-head", "drinking", "lying", "running", "dead", "absent", "flying"});

template <class Enum>
constexpr std::size_t index(Enum value) {
    return static_cast<std::size_t>(value);
}

constexpr std::string_view name_of(Sense sense) { return sense_names.at(index(sense)); }
constexpr std::string_view name_of(Action action) { return action_names.at(index(action)); }
constexpr std::string_view name_of(Posture posture) { return posture_names.at(index(posture)); }

static_assert(name_of(Sense::seen) == "seen1-who");
static_assert(name_of(Action::steer) == action_names.back());
static_assert(name_of(Posture::flying) == posture_names.back());

}  // namespace skittish
