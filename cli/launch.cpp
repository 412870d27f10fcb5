#include "server/hosts/launch.hpp"

#include <cstdlib>

#include "cli/commands.hpp"
#include "cli/run_options.hpp"
#include "common/host/parallel.hpp"
#include "common/text.hpp"
#include "figure/with_figures.hpp"
#include "lab/sweep/remote_workers.hpp"
#include "server/map_program.hpp"

namespace skittish::cli {
namespace {

int load_and_launch(const hosts::LaunchRequest& command) {
    const SimulationOptions& simulation = command.run.simulation;
    Warnings warnings;
    const auto scenario = figure::with_textures(figure::with_figures(
        load_scenario(simulation.scenario, simulation.overrides, warnings, map_reader())));
    return hosts::launch(scenario, command, warnings);
}

void declare_launch(Options& options, hosts::LaunchRequest& command) {
    command.run.options.listen.clear();
    declare_hosts(options, command.hosts);
    declare_serving(options, command.run, "a daemon for each core of every host but the first");
    declare_ranks(options, command.run);
}

void declare_supervise(Options& options, hosts::SupervisorOptions& command) {
    for (const char* const variable : {"SLURM_PROCID", "OMPI_COMM_WORLD_RANK"}) {
        if (const char* const rank = secure_getenv(variable))
            command.host_index = static_cast<std::uint32_t>(parse_count(rank).value_or(0));
    }
    options.text("--launcher", "HEX", command.launcher, "The launcher's public key").required();
    options.text("--name", "HOST", command.name, "The name of the launcher's host").required();
    options.texts("--address", "A", command.addresses, "One of its addresses; may be repeated");
    options.text("--port", "N", command.port, "Its TCP port").required();
    options.count("--place", command.host_index, 0, 1'000'000,
                  "This host's place in the list (its rank in MPI or Slurm)");
    options.number("--wait", "S", command.wait_s, 0, 1e9,
                   "Seconds that another host may be silent (60)");
}

}  // namespace

Command launch_command() {
    return command("launch", "Run a scenario over many hosts",
                   "hunt --hosts ash,birch --out hunt.herd", declare_launch, load_and_launch);
}

Command supervise_command() {
    return command("supervise", "Look after one host. launch and sweep start this themselves",
                   "--launcher HEX --name front --port 40123", declare_supervise,
                   lab::supervise_with_workers);
}

}  // namespace skittish::cli
