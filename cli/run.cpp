#include "cli/commands.hpp"
#include "cli/run_options.hpp"
#include "common/host/parallel.hpp"
#include "common/maths/simd.hpp"
#include "common/os/output_file.hpp"
#include "figure/with_figures.hpp"
#include "server/hosts/launch.hpp"
#include "server/map_program.hpp"
#include "server/run/serve.hpp"

namespace skittish::cli {
namespace {

int load_and_run(const RunRequest& command) {
    const SimulationOptions& simulation = command.simulation;

    Warnings warnings;
    const auto scenario = figure::with_textures(figure::with_figures(
        load_scenario(simulation.scenario, simulation.overrides, warnings, map_reader())));
    if (const std::string& out = command.options.recording;
        has_extension(out, ".html") || has_extension(out, ".csv") || has_extension(out, ".glb")) {
        warnings.add(
            {out},
            "--out writes a recording, whatever its name. For this kind of file, record to "
            "RUN.herd, and then: skittish export RUN.herd " +
                out);
    }
    if (command.ranks > 1) return hosts::launch(scenario, hosts::on_this_host(command), warnings);
    return run_scenario(scenario, command, warnings);
}

void declare_run(Options& options, RunRequest& command) {
    declare_serving(options, command, "process up to 200 animals, else inline");
    declare_ranks(options, command);
}

void declare_world(Options& options, RunRequest& command) {
    command.brains = "external";
    declare_serving(options, command, command.brains);
}

int resume_here_or_on_ranks(const hosts::LaunchRequest& request) {
    if (request.hosts.given() && request.run.ranks == 0)
        throw InputError({"--ranks"}, "expected this too, to resume on other hosts");
    if (request.hosts.given()) return hosts::resume_on_ranks(request);
    if (request.run.ranks > 1) return hosts::resume_on_ranks(hosts::on_this_host(request.run));
    return resume(request.run);
}

void declare_resume(Options& options, hosts::LaunchRequest& request) {
    RunRequest& command = request.run;
    command.options.listen.clear();
    options
        .text("recording", "FILE.herd", command.options.recording,
              "The recording of a run that was cut short. If it is your own, its address and key "
              "are used again")
        .required();
    declare_hosting(options, command, "as before");
    declare_execution(options, command.simulation);
    declare_ranks(options, command);
    declare_hosts(options, request.hosts);
}

}  // namespace

std::vector<Command> run_commands() {
    return {
        command("run", "Run a scenario on this host", "meadow --view", declare_run, load_and_run),
        command("world", "Run the world server alone, for brains to join",
                "meadow --listen 127.0.0.1:7400", declare_world, load_and_run),
        command("resume", "Carry on a run from its recording", "night.herd", declare_resume,
                resume_here_or_on_ranks),
        status_command()};
}

}  // namespace skittish::cli
