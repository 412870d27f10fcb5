#pragma once

#include "cli/simulation.hpp"
#include "server/run/run_options.hpp"

namespace skittish::cli {

/// What `run`, and each command that is like it, is told.
struct RunCommand {
    Simulation simulation;
    RunOptions options;
    std::string brains;  ///< "process", "pool:N", "inline", "external", or empty for the default
    std::vector<std::string> outside;  ///< the animals to keep for outside brains, by name
    std::string address_file;
    bool view = false;
};

/// The scenario and every option of `run`. `default_brains` is for the help.
void declare_serving(Options& options, RunCommand& command, const std::string& default_brains);
/// Just those that say where and how fast a world is served.
void declare_hosting(Options& options, RunCommand& command, const std::string& default_brains);

/// Throws InputError if writing the address file would cost the user another file.
void check_address_file(const RunCommand& command);

}  // namespace skittish::cli
