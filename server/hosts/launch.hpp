#pragma once

#include "server/hosts/host_list.hpp"
#include "server/run/run_request.hpp"
#include "world/model.hpp"

namespace skittish::hosts {

struct LaunchRequest {
    RunRequest run;
    HostOptions hosts;
    bool as_run = false;  ///< the ranks are all here, and use this user's key and folder
};

/// For `run` and `resume` with ranks and no hosts.
inline LaunchRequest on_this_host(const RunRequest& run) {
    return {run, {.names = {"localhost"}}, true};
}

/// Runs a scenario over many hosts, prints the result, and returns the exit status. This process
/// must have one thread, because it forks. The `warnings` are logged once the request is known to
/// be valid.
int launch(const std::shared_ptr<const Model>& scenario, LaunchRequest command,
           const Warnings& warnings);
/// The same for the rest of a recorded run, split over the request's ranks.
int resume_on_ranks(const LaunchRequest& command);

}  // namespace skittish::hosts
