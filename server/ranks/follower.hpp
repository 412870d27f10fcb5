#pragma once

#include "server/ranks/setup.hpp"

namespace skittish {

/// The life of any rank but 0. It makes its band, and does as rank 0 announces until the run ends.
void follow_rank_0(const Rank& rank);

}  // namespace skittish
