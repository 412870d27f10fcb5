#pragma once

#include "world/schedule.hpp"

/// What the bands of a divided world tell each other of their animals. In a world that is not
/// divided, these phases do nothing.
namespace skittish {

/// The lines that cut a herd into `count` bands of about one size. Each runs between two rows of
/// the grass of `field`, so an animal and the grass under it are always in the same band.
std::vector<float> balanced_edges(const Herd& herd, const Box& field, std::size_t count);
/// Drops all that lies in the other bands.
void keep_own_band(State& state, const Bands& bands);

/// How far from an animal a sense of this tick may look. It follows from the settings alone.
float sensing_reach_m(const Context& context);

/// Gives each band copies of the other bands' animals that its own could sense in this tick.
void copy_neighbours(const Context& context, const Bands& bands, const Schedule& schedule,
                     Herd& herd, Census& census);
/// Drops those copies, and hands each animal that has left this band to the one that it is in now.
void hand_over_migrants(const Context& context, const Bands& bands, Herd& herd, Journeys& journeys,
                        Census& census);

}  // namespace skittish
