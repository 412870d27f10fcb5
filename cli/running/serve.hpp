#pragma once

#include "cli/running/run_options.hpp"
#include "server/run/resumption.hpp"

namespace skittish::cli {

/// Runs `world` to its end as `command` says, prints the result, and returns the exit status.
/// `resumption` is where the world came from, unless it is new.
int serve(World& world, const RunCommand& command, Resumption* resumption = nullptr);

Command resume_command();
Command status_command();

}  // namespace skittish::cli
