#pragma once

#include "body/senses/senses.hpp"
#include "world/state.hpp"

/// The phases in which the air and the grass change of their own accord, and are smelt.
namespace skittish {

void smell_the_air(const Context& context, const Sniffing& herd, const Neighbours& neighbours,
                   const Air& air, const Bands& bands, Clouds& clouds);

/// The wind blows. At each sniff, puffs merge and fade, and grass grows.
void age_air_and_grass(const Context& context, const Bands& bands, Air& air, Grass& grass);

}  // namespace skittish
