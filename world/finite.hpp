#pragma once

#include "body/herd.hpp"
#include "world/minds.hpp"

namespace skittish {

/// Throws if an animal's state holds a NaN or an infinity, and names the tick, the animal and the
/// value. No input should lead to one, and it would spread through the herd in a few ticks.
///
/// Motion and emotions are checked at every tick. The rest is ten times as much, and is checked at
/// every 64th.
void require_finite(const Context& context, const Herd& herd, const Minds& minds);

}  // namespace skittish
