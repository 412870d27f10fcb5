#pragma once

#include <optional>

#include "body/neighbours.hpp"

/// The places that an animal can point to. None tells anything that the animal cannot sense, and
/// each is worked out only when a brain asks for it.
namespace skittish {

using Looking = View<Reads<col::species, col::position, col::heading, col::alive, col::running,
                           col::flight_zone, col::prey, col::carcass, col::pond, col::water_known>>;

std::optional<Vec2> place_of_prey(const Looking& herd, Slot slot);
std::optional<Vec2> place_of_carcass(const Looking& herd, Slot slot);
std::optional<Vec2> place_of_predator(const Context& context, const Looking& herd,
                                      const Census& census, Slot slot);
/// The nearest shore.
std::optional<Vec2> place_of_water(const Context& context, const Looking& herd, Slot slot);
std::optional<Vec2> place_of_barrier(const Context& context, const Looking& herd, Slot slot);
/// The centre of the flockmates in its flocking radius or, if there are none, in its sight.
std::optional<Vec2> place_of_flock(const Context& context, const Looking& herd,
                                   const Neighbours& neighbours, Slot slot);

}  // namespace skittish
