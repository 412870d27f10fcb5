#include "cli/commands.hpp"

namespace skittish::cli {

std::vector<Command> calibration_commands() { return {}; }

}  // namespace skittish::cli
