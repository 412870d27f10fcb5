#pragma once

#include "world/scenario/placement.hpp"
#include "world/scene.hpp"

/// How animals get their ids and their slots.
namespace skittish {

/// Gives birth to these of the scenario's walkers, and then to all its fliers, in a world that has
/// no animals.
void populate(const Scene& scene, const StartingPlaces& walkers);

/// A birth that is due at the end of this tick.
struct Birth {
    AnimalId mother;
    std::uint32_t place_in_litter;
    std::uint32_t species = 0;
    AnimalId id = no_animal;
};
/// Gives ids to this band's `births`. Those of all the bands are sorted by species, mother and
/// place in the litter, and numbered from State::next_id, so no id depends on a slot or a band.
void number_births(std::span<Birth> births, const Bands& bands, AnimalId& next_id);

/// Drops the animals that are gone, and sorts the others by kind and place. That keeps cohorts
/// long, and keeps neighbours near each other in memory.
void tidy_slots(Herd& herd);

/// Drops the animals that are gone, and moves newcomers to the others of their kind. It is much
/// quicker than tidy_slots, since it keeps the order of the rest.
void regroup_slots(Herd& herd);

}  // namespace skittish
