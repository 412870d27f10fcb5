#pragma once

#include <functional>

#include "common/bands.hpp"

namespace skittish {

/// Calls `work` for each of `count` bands in this process, on a thread of its own. If any call
/// throws, the others are stopped, and this throws that error.
void run_as_bands(std::size_t count, const std::function<void(BandExchange&)>& work);

}  // namespace skittish
