#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "world/run/runner.hpp"

/// The commands of `skittish`, once their options are parsed. Each returns an exit status.
namespace skittish::cli {

/// What every command that simulates is told.
struct Simulation {
    std::string scenario;
    std::vector<Override> overrides;
    std::uint32_t threads = 0;
    std::string simd = "auto";
    bool json = false;
};

struct RunCommand {
    Simulation simulation;
    RunOptions options;
    std::string brains;  ///< "process", "pool:N", "inline", "external", or empty for the default
    bool view = false;
};

struct BenchCommand {
    Simulation simulation;
    std::uint32_t animals = 10'000;
    std::uint32_t ticks = 300;
    double warm_up_s = 60;
};

int run(const RunCommand& command);
int bench(const BenchCommand& command);
int check(const std::vector<std::string>& files);
int export_recording(const std::string& recording, const std::string& out);

}  // namespace skittish::cli
