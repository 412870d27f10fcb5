#pragma once

#include <cstdint>

namespace skittish {

/// Rises whenever the same scenario and seed would give another hash.
inline constexpr std::int64_t model_version = 7;

}  // namespace skittish
