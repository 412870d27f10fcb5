#pragma once

#include "common/input.hpp"
#include "world/inputs/inputs.hpp"

/// Inputs as a recording and the wire carry them. docs/recording.md defines each kind.
namespace skittish {

/// The deeds that a keeper can do at will, by the names that files give them.
inline constexpr std::array keepers_deeds{Deed::call, Deed::shout, Deed::good_food, Deed::bad_food};
inline constexpr auto keepers_deed_names =
    std::to_array<std::string_view>({"call", "shout", "good-food", "bad-food"});

/// Throws std::logic_error for an input that no recording keeps.
Input record_of(const input::Any& input, Tick tick = 0);
/// `emotions` is how many the world has. Throws InputError. A record of the clock holds no input.
std::optional<input::Any> input_in(const Input& record, std::size_t emotions);

}  // namespace skittish
