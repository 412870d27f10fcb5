#pragma once

#include <bit>
#include <string>

#include "common/vocabulary.hpp"

/// How a percept lists the individuals that an animal notices.
namespace skittish {

/// What an individual is doing to the one that notices it.
enum class Deed : std::uint8_t { none, call, shout, chase, offer, good_food, bad_food };
inline constexpr auto deed_names = std::to_array<std::string_view>(
    {"nothing", "call", "shout", "chase", "offer", "good-food", "bad-food"});

constexpr bool is_food(Deed deed) { return deed == Deed::good_food || deed == Deed::bad_food; }

/// The senses of each stimulus, in order.
enum class Aspect : std::uint8_t {
    who,       ///< its label, or 0 for no stimulus
    look,      ///< look_of its species
    deed,      ///< a Deed
    near,      ///< 1 at no distance, and 0 at the limit of attention
    on_route,  ///< likewise, from the route that the body proposes, out to its berth
};
inline constexpr std::size_t aspect_count = index(Aspect::on_route) + 1;
inline constexpr std::size_t stimulus_count = 4;

/// The name of a sense, from "seen1-who" to "seen4-on-route".
inline std::string stimulus_sense(std::size_t stimulus, Aspect aspect) {
    constexpr auto ends =
        std::to_array<std::string_view>({"who", "look", "deed", "near", "on-route"});
    return "seen" + std::to_string(stimulus + 1) + '-' + std::string(ends.at(index(aspect)));
}

/// A percept and a brain's state hold only floats, so they name an animal by a label: its id plus
/// 1, or 0 for nobody. Beyond 2^24 a float cannot hold every whole number, so each later id takes
/// the next float. No two animals ever share a label.
inline constexpr AnimalId last_whole_label = 1U << 24U;
constexpr float label_of(AnimalId id) {
    constexpr auto last_bits = std::bit_cast<std::uint32_t>(float{last_whole_label});
    const AnimalId number = id + 1;
    return number <= last_whole_label
               ? static_cast<float>(number)
               : std::bit_cast<float>(last_bits + (number - last_whole_label));
}
inline constexpr float largest_label = label_of(largest_id);

/// no_animal for a number that is no label.
constexpr AnimalId id_of(float label) {
    constexpr auto last_bits = std::bit_cast<std::uint32_t>(float{last_whole_label});
    const bool is_someone = label >= 1 && label <= largest_label;
    if (!is_someone) return no_animal;
    if (label <= last_whole_label) return static_cast<AnimalId>(label) - 1;
    return std::bit_cast<std::uint32_t>(label) - last_bits + last_whole_label - 1;
}

/// A species as a brain knows it, with no scenario to ask: FNV-1a of its name, in the 24 bits that
/// a float holds exactly.
constexpr float look_of(std::string_view species) {
    std::uint32_t hash = 2'166'136'261U;
    for (const char letter : species)
        hash = (hash ^ static_cast<std::uint8_t>(letter)) * 16'777'619U;
    return static_cast<float>(hash >> 8U);
}

}  // namespace skittish
