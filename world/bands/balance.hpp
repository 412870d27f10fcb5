#pragma once

#include "world/state.hpp"

namespace skittish {

/// Moves the edges so that each band has about as many animals on its ground, and hands every
/// animal and every cell of grass to its band. Animals with outside brains all go to band 0, which
/// is the one that those brains talk to. Every band must call this, between two ticks.
void balance_bands(Bands& bands, State& state);

}  // namespace skittish
