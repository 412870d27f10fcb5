#pragma once

#include <span>

namespace skittish {

struct Module;

/// Every module, in the order that their phases run.
std::span<const Module* const> all_modules();

}  // namespace skittish
