#pragma once

#include "tests/support/worlds.hpp"

namespace skittish::test {

/// A scenario of voles, which stand still, never go hungry, and find a mate anywhere. They live for
/// 40 s, and a female bears two young every 5 s. `parts` goes inside their <species>.
std::shared_ptr<const Model> voles(const std::string& parts, const std::vector<std::string>& sets);

/// Everyone who is born in the next `seconds`.
std::vector<Descent> births_in(World& world, double seconds);

}  // namespace skittish::test
