#pragma once

#include "environment/barriers.hpp"

namespace skittish {

/// Replaces each run of short barriers that lie end to end with one that is just thick enough to
/// hold them all. A body cannot tell the two apart, but a route would bend at every corner of the
/// run.
std::vector<Barrier> coarsened(std::span<const Barrier> barriers);

}  // namespace skittish
