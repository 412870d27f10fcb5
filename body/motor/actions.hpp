#pragma once

#include "body/motor/errands.hpp"

namespace skittish {

/// Any action but the routine ones of routine.cpp, for one animal.
Urge perform_action(const Context& context, Herd& herd, const Species& species, AnimalId id);

}  // namespace skittish
