#pragma once

#include "world/world.hpp"

namespace skittish {

/// Divides copies of `whole` into `count` bands in this process, and calls `work` on each, on a
/// thread of its own. If any call throws, the others are stopped, and this throws that error.
void run_as_bands(const World& whole, std::size_t count, const std::function<void(World&)>& work);

}  // namespace skittish
