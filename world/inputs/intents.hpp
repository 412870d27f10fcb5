#pragma once

#include "world/world.hpp"

/// Outside brains' intents, as the input that a recording keeps.
namespace skittish {

/// More than any body can do. It runs at its top speed instead.
inline constexpr float fastest_intent_m_per_s = 1000;

struct Intent {
    AnimalId id = 0;
    Action action = Action::stand;
    Vec2 course;
    std::vector<float> emotions;  ///< one for each of the world's
};

/// An intent lasts until the next, so this holds only those that change something.
Input input_of(const World& world, std::vector<Intent> intents);
/// Throws InputError unless `input` holds possible intents for animals with outside brains.
std::vector<Intent> intents_of(const World& world, const Input& input);

/// The animals that `names` stand for, in order of id: each is a species, an id, a range such as
/// "3-7", or "all". Throws InputError if one stands for no animal with a brain.
std::vector<AnimalId> animals_named(const World& world, std::span<const std::string> names);

}  // namespace skittish
