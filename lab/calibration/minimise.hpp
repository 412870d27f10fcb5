#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace skittish::lab {

using Loss = std::function<double(std::span<const double>)>;

/// Looks for the least loss in the unit cube, from `start`, in at most this many evaluations. The
/// caller keeps the best that it sees. What `loss` throws ends the search, and is thrown on.
void minimise(const Loss& loss, std::vector<double> start, std::uint32_t evaluations);

}  // namespace skittish::lab
