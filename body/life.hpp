#pragma once

#include "body/census.hpp"

/// How an animal enters the world, and how it leaves.
namespace skittish {

struct Death {
    enum class Cause : std::uint8_t { caught, starved, parched };

    AnimalId id;
    std::uint8_t species;
    Cause cause;
};

/// Those of this band since the world was started or restored, in the order that they happened.
struct DeathLog {
    std::vector<Death> all;
};

/// An animal's radius, which depends only on its species, the seed and its id.
float radius_of(const Species& species, std::uint64_t seed, AnimalId id);

struct Birthplace {
    std::uint8_t species;
    Mover mover;
    Vec2 position;
    float z;
    Vec2 heading;
};

using Newborn = View<Writes<col::species, col::mover, col::position, col::z, col::heading,
                            col::alive, col::falling, col::radius_m, col::pace, col::posture_left_s,
                            col::strength, col::boldness, col::gland_quiet_s, col::action>>;
/// Draws what is individual about the animal in a new slot, and brings it to life at rest.
void give_birth(const Context& context, const Newborn& herd, Slot slot, const Birthplace& where);

using Dying =
    View<Reads<col::species>,
         Writes<col::alive, col::velocity, col::posture, col::meat_s, col::action, col::emotions>>;
/// Leaves a carcass.
void kill_animal(const Context& context, const Dying& herd, Census& census, Slot slot);
/// Takes an animal out of the world, and leaves nothing.
void remove_animal(const Dying& herd, Census& census, Slot slot);

}  // namespace skittish
