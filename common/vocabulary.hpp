#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

/// The words that a body and a brain share. Recordings store actions, postures and sexes by number,
/// so those lists only ever grow at the end.
namespace skittish {

/// Names an animal for ever, and keys its random draws and its ties.
using AnimalId = std::uint32_t;
using Tick = std::uint32_t;

inline constexpr AnimalId no_animal = ~AnimalId{0};
/// Every id up to this has a label of its own; see common/stimuli.hpp.
inline constexpr AnimalId largest_id = 800'000'000;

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
    focus,    ///< the label of whom the animal attends to, or a beacon's number from 1
    shun,     ///< the label of whom the proposed route passes too near
    forward,  ///< shares of the top speed and of the sharpest turn, from -1 to 1
    turn,
};
inline constexpr std::size_t wish_count = 4;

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
    scanning,  ///< a grazer has raised its head to look round
};
inline constexpr auto posture_names = std::to_array<std::string_view>(
    {"standing", "walking", "turning-left", "turning-right", "lowering-head", "eating",
     "raising-head", "drinking", "lying", "running", "dead", "absent", "flying", "scanning"});

/// An animal that does not breed has none that is known.
enum class Sex : std::uint8_t { unknown, female, male };
inline constexpr auto sex_names = std::to_array<std::string_view>({"", "female", "male"});

template <class Enum>
constexpr std::size_t index(Enum value) {
    return static_cast<std::size_t>(value);
}

constexpr std::string_view name_of(Action action) { return action_names.at(index(action)); }
constexpr std::string_view name_of(Posture posture) { return posture_names.at(index(posture)); }
constexpr std::string_view name_of(Sex sex) { return sex_names.at(index(sex)); }

static_assert(name_of(Action::steer) == action_names.back());
static_assert(name_of(Posture::scanning) == posture_names.back());

}  // namespace skittish
