#pragma once

#include "cli/options.hpp"
#include "common/os/log.hpp"
#include "common/text.hpp"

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
        options.count("--threads", threads, 1, 1024, "Use this many threads (one a usable core)");
        options.text("--simd", "NAME", simd, "Vector instructions: auto, scalar, avx2, ...");
        options.flag("--json", json, "Print the result as one JSON object");
    }
};

/// For a World's constructor, which takes seconds over millions of animals.
inline void show_setup(std::uint32_t placed, std::uint32_t all) {
    log::progress("setting up: " + with_commas(placed) + " of " + with_commas(all) + " animals");
}

}  // namespace skittish::cli
