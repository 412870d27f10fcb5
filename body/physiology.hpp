#pragma once

#include <vector>

#include "body/herd.hpp"

/// What bodies do to the world and to each other, other than move. Each of these goes through the
/// animals in id order on one thread, since two may want the same thing.
namespace skittish {

struct Death {
    enum class Cause : std::uint8_t { caught, starved, parched };

    AnimalId id;
    Cause cause;
};

/// Takes grass and meat, and fills and empties stomachs.
void eat(const Context& context, Herd& herd, Grass& grass);
/// Bad food from a keeper's hand makes an animal ill, and time heals it.
void sicken(const Context& context, Herd& herd, std::span<const AnimalId> animals);
/// A chasing predator kills the prey that it can reach.
void catch_prey(const Context& context, Herd& herd, std::vector<Death>& deaths);
/// Under the starvation rule, kills what has gone too long without food or water.
void starve(const Context& context, Herd& herd, std::vector<Death>& deaths);
/// Glands puff their pheromones. Called at each sniff.
void release_pheromones(const Context& context, Herd& herd, Air& air);

}  // namespace skittish
