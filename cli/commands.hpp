#pragma once

#include "cli/options.hpp"

/// The commands of `skittish`.
namespace skittish::cli {

std::vector<Command> run_commands();
std::vector<Command> track_commands();
std::vector<Command> experiment_commands();
std::vector<Command> calibration_commands();
Command status_command();
Command launch_command();
Command supervise_command();
Command plot_command();
Command export_command();
Command list_command();
Command new_command();
Command check_command();
Command bench_command();

}  // namespace skittish::cli
