#pragma once

#include "cli/options.hpp"

/// The commands of `skittish`. Each declares its options beside its work.
namespace skittish::cli {

std::vector<Command> run_commands();
std::vector<Command> track_commands();
std::vector<Command> experiment_commands();
std::vector<Command> calibration_commands();
Command plot_command();
Command export_command();
Command list_command();
Command new_command();
Command check_command();
Command bench_command();

}  // namespace skittish::cli
