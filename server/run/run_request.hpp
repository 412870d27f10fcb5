#pragma once

#include <string>
#include <vector>

#include "common/recipe.hpp"
#include "server/run/run_options.hpp"
#include "world/machine.hpp"

namespace skittish {

/// What every command that simulates one world is told.
struct SimulationOptions {
    std::string scenario;
    std::vector<Override> overrides;
    std::uint32_t threads = 0;
    std::string simd = "auto";
    bool json = false;
};

inline Machine machine_for(const SimulationOptions& options) {
    return {Threads(options.threads), simd::Target(options.simd)};
}

/// What `run`, and each command that is like it, is told.
struct RunRequest {
    SimulationOptions simulation;
    RunOptions options;
    std::string brains;  ///< "process", "pool:N", "inline", "external", or empty for the default
    std::vector<std::string> outside;  ///< the animals to keep for outside brains, by name
    std::string address_file;
    bool view = false;
    std::uint32_t ranks = 0;  ///< 0 unless --ranks was given
};

/// Throws InputError if writing the address file would cost the user another file.
void check_address_file(const RunRequest& command);

/// Throws InputError if the run would start paused and could never be played.
void check_pausing(const RunOptions& options);

/// Logs the progress of a World's constructor, which takes seconds over millions of animals.
void show_setup(std::uint32_t placed, std::uint32_t all);

}  // namespace skittish
