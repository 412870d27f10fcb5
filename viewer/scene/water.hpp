#pragma once

#include "viewer/scene/ground.hpp"

namespace skittish::viewer {

/// Ponds, lakes and streams, with their muddy banks. The x of a normal is the distance from the
/// water's edge in metres, which is negative on the bank.
Mesh water_on(const Ground& ground);

}  // namespace skittish::viewer
