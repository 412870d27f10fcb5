#pragma once

#include "body/census.hpp"

/// How an animal enters the world, and how it leaves.
namespace skittish {

struct Death {
    enum class Cause : std::uint8_t { caught, starved, parched, aged };
    static constexpr auto cause_names =
        std::to_array<std::string_view>({"caught", "starved", "parched", "aged"});

    AnimalId id;
    std::uint8_t species;
    Cause cause;
};

/// The deaths in this band. It lists only the last tick's, so it does not grow with a long run.
struct DeathLog {
    using Tally = std::array<std::uint64_t, Death::cause_names.size()>;

    std::vector<Death> latest;
    std::vector<Tally> by_species;  ///< since the world was started or restored

    void add(const Death& death);
    /// Puts those from the `first` of `latest` on in the order of their ids.
    void sort_from(std::size_t first);
    [[nodiscard]] std::uint64_t count() const;
    [[nodiscard]] Tally of_species(std::size_t species) const {
        return species < by_species.size() ? by_species[species] : Tally{};
    }
};

/// How an animal of a species that breeds came into the world. A founder has no parents.
struct Descent {
    AnimalId id;
    AnimalId mother;
    AnimalId father;
    std::uint8_t species;
    Sex sex;
    std::array<float, limits::traits> genes;  ///< its own values, in its species' order
};

/// The same for the births in this band.
struct BirthLog {
    std::vector<Descent> latest;
    std::vector<std::uint64_t> by_species;

    void add(const Descent& birth);
    [[nodiscard]] std::uint64_t of_species(std::size_t species) const {
        return species < by_species.size() ? by_species[species] : 0;
    }
};

/// An animal's size, as a share of its own radius and height. It depends only on its species, the
/// seed and its id.
float size_of(const Species& species, std::uint64_t seed, AnimalId id);

struct Birthplace {
    std::uint8_t species;
    Mover mover;
    Vec2 position;
    float z;
    Vec2 heading;
};

using Newborn =
    View<Writes<col::species, col::mover, col::position, col::z, col::heading, col::alive,
                col::falling, col::radius_m, col::pace, col::posture_left_s, col::strength,
                col::boldness, col::gland_quiet_s, col::action, col::traits>>;
/// Brings the animal in a new slot to life at rest, with its species' usual traits.
void give_birth(const Context& context, const Newborn& herd, Slot slot, const Birthplace& where);
/// Draws what is individual about a newborn's body. Call it again after changing the traits.
void take_shape(const Context& context, const Newborn& herd, Slot slot);

using Carcass = View<Reads<col::species, col::growth_left>>;
/// The seconds of feeding that an animal gives when it has just died.
float meat_on(const Context& context, const Carcass& herd, Slot slot);

using Dying =
    View<Carcass,
         Writes<col::alive, col::velocity, col::posture, col::meat_s, col::action, col::emotions>>;
/// Leaves a carcass.
void kill_animal(const Context& context, const Dying& herd, Census& census, Slot slot);
/// Takes an animal out of the world, and leaves nothing.
void remove_animal(const Dying& herd, Census& census, Slot slot);

}  // namespace skittish
