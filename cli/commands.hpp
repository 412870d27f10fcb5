#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lab/traces.hpp"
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

struct PlotCommand {
    std::vector<std::string> sources;
    std::string out = "plot.png";
    lab::Trace trace;
    std::vector<Override> overrides;
    std::vector<std::string> panels;
    std::string key_file;
    double wait_s = 60;
};

/// From "PATH=VALUE", which was given to `option`.
inline Override parse_override(const std::string& option, const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos)
        throw InputError({option + " " + text}, "expected PATH=VALUE, such as herd.count=50");
    return {text.substr(0, equals), text.substr(equals + 1)};
}

int plot(const PlotCommand& command);
int run(const RunCommand& command);
int bench(const BenchCommand& command);
int check(const std::vector<std::string>& files);
int export_recording(const std::string& path, const std::string& out_path);

}  // namespace skittish::cli
