#pragma once

#include "server/hosts/control_messages.hpp"

/// What a supervisor does for a launch, each in a process of its own. They return an exit status.
namespace skittish::hosts {

/// Prints the world's HOST:PORT on a line, and at the end what `run` would.
int serve_world(const ServeWorld& order);

/// Finds an address at which the world answers, and keeps daemons there until the run ends.
int keep_brains(const KeepBrains& order, double wait_s);

}  // namespace skittish::hosts
