#pragma once

#include "cli/options.hpp"

namespace skittish::cli {

/// What every command that simulates one world is told.
struct Simulation {
    std::string scenario;
    std::vector<Override> overrides;
    std::uint32_t threads = 0;
    std::string simd = "auto";
    bool json = false;

    /// All but the scenario.
    void declare(Options& options) {
        options.overrides(overrides);
        options.count("--threads", threads, 1, 1024, "Use at most this many threads (one a core)");
        options.text("--simd", "NAME", simd, "Vector instructions: auto, scalar, avx2, ...");
        options.flag("--json", json, "Print the result as one JSON object");
    }
};

}  // namespace skittish::cli
