#pragma once

#include "cli/options.hpp"
#include "server/hosts/host_list.hpp"
#include "server/run/run_request.hpp"

/// Groups of options that several commands share.
namespace skittish::cli {

/// --set, --seed, and those of declare_execution.
void declare_simulation(Options& options, SimulationOptions& simulation);
/// --threads, --simd and --json.
void declare_execution(Options& options, SimulationOptions& simulation);
/// The scenario and every option of `run`. `default_brains` is for the help.
void declare_serving(Options& options, RunRequest& command, const std::string& default_brains);
/// The options that say where and how fast a world is served.
void declare_hosting(Options& options, RunRequest& command, const std::string& default_brains);
void declare_ranks(Options& options, RunRequest& command);
/// The options that say which hosts to use.
void declare_hosts(Options& options, hosts::HostOptions& hosts);

}  // namespace skittish::cli
