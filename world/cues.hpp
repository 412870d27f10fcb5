#pragma once

#include "body/herd.hpp"
#include "world/scenario/scenario.hpp"

namespace skittish {

/// Gives each animal the goal that is due, starts the deeds that are due, and ends those that are
/// over.
void give_cues(const Scenario& scenario, const Context& context, Herd& herd);

}  // namespace skittish
