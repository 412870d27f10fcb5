#include "cli/commands.hpp"

namespace skittish::cli {

std::vector<Command> track_commands() { return {}; }

}  // namespace skittish::cli
