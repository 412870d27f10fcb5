#pragma once

#include "server/ranks/setup.hpp"
#include "server/run/resumption.hpp"

namespace skittish {

/// Runs `world` to its end as `command` says, prints the result, and returns the exit status.
/// `resumption` is where the world came from, unless it is new. With `--view`, this returns only
/// when the window is closed, and serves each restart until then.
int serve(World& world, RunRequest command, Resumption* resumption = nullptr);

/// Makes a new world and serves it. The `warnings` are logged once the request is known to be
/// valid.
int run_scenario(const std::shared_ptr<const Model>& scenario, RunRequest command,
                 const Warnings& warnings);

/// Serves the world in a recording from where it stopped, with the options that it had before.
int resume(const RunRequest& given, const Rank* rank = nullptr);

}  // namespace skittish
