#pragma once

#include "server/hosts/host_list.hpp"
#include "server/run/run_request.hpp"
#include "world/model.hpp"

namespace skittish::hosts {

struct LaunchRequest {
    RunRequest run;
    HostOptions hosts;
};

/// Runs a scenario over many hosts, prints the result, and returns the exit status. This process
/// must have one thread, because it forks. The `warnings` are logged once the request is known to
/// be valid.
int launch(const std::shared_ptr<const Model>& scenario, LaunchRequest command,
           const Warnings& warnings);

}  // namespace skittish::hosts
