#pragma once

#include <string>
#include <vector>

namespace skittish::viewer {

struct WorldView;

/// A line for each species that is present, such as "wolf: 1 stalk, 1 placed".
std::vector<std::string> tally_of(const WorldView& world_view);

}  // namespace skittish::viewer
