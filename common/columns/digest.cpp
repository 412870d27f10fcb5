#include "common/columns/digest.hpp"

#include <fmt/core.h>

namespace skittish {

std::string Digest::text() const { return fmt::format("{:016x}{:016x}", high, low); }

}  // namespace skittish
