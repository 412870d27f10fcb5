#pragma once

#include "world/schedule.hpp"

/// What the bands of a divided world tell each other of their animals at every tick.
namespace skittish {

/// How far from an animal a sense of this tick may look. It follows from the settings alone.
float sensing_reach_m(const Context& context, const Schedule& schedule);

/// Learns where the other bands' animals are, and starts to send each band copies
/// of the animals that its own could sense.
void send_copies(const Context& context, const Bands& bands, const Schedule& schedule,
                 const Herd& herd, const Census& census, Neighbours& neighbours, Borders& borders);
/// Waits for the copies that were sent to this band. Between these two, no band may send anything.
void receive_copies(const Context& context, const Bands& bands, const Borders& borders, Herd& herd,
                    Census& census);
void drop_copies(Herd& herd, Census& census);

}  // namespace skittish
