#include "cli/commands.hpp"

namespace skittish::cli {

std::vector<Command> experiment_commands() { return {}; }

}  // namespace skittish::cli
