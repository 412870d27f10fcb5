#pragma once

#include "body/columns.hpp"
#include "body/context.hpp"

namespace skittish {

/// Throws, and names the tick and the animal, if any has a NaN or an infinity. Each tick checks
/// what nearly everything feeds into: places and velocities. Every 64th checks every column.
void require_finite(const Context& context, const Herd& herd);

}  // namespace skittish
