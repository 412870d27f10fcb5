#pragma once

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
    who,       ///< its id plus 1, or 0 for no stimulus
    look,      ///< look_of its species
    deed,      ///< a Deed
    near,      ///< 1 at no distance, and 0 at the limit of attention
    on_route,  ///< likewise, from the route that the body proposes, out to its berth
};
inline constexpr std::size_t aspect_count = index(Aspect::on_route) + 1;
inline constexpr std::size_t stimulus_count = 4;

constexpr Sense sense_of(std::size_t stimulus, Aspect aspect) {
    return static_cast<Sense>(index(Sense::seen) + stimulus * aspect_count + index(aspect));
}
static_assert(index(sense_of(stimulus_count, Aspect::who)) == sense_names.size());

/// A species as a brain knows it, with no scenario to ask: FNV-1a of its name, in the 24 bits that
/// a float holds exactly.
constexpr float look_of(std::string_view species) {
    std::uint32_t hash = 2'166'136'261U;
    for (const char letter : species)
        hash = (hash ^ static_cast<std::uint8_t>(letter)) * 16'777'619U;
    return static_cast<float>(hash >> 8U);
}

}  // namespace skittish
