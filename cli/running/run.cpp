#include <filesystem>

#include "cli/commands.hpp"
#include "cli/running/serve.hpp"
#include "common/maths/simd.hpp"
#include "common/os/log.hpp"
#include "common/os/parallel.hpp"
#include "figure/with_figures.hpp"
#include "world/inputs/intents.hpp"

namespace skittish::cli {
namespace {

/// Not even --force lets a run replace a file that it is made from.
void check_run_outputs(const RunCommand& command, const Scenario& scenario) {
    const RunOptions& options = command.options;
    std::error_code absent;
    for (const auto& [name, bytes] : scenario.recipe.files) {
        if (std::filesystem::equivalent(name, options.recording, absent)) {
            throw InputError({options.recording},
                             "expected a name for the recording, but the scenario reads this file");
        }
        if (std::filesystem::equivalent(name, command.address_file, absent))
            throw InputError({"--address-file"},
                             "expected a new name, but the scenario reads this file");
    }
    if (!options.recording.empty())
        Recorder::check_destination(options.recording, options.overwrite);
}

int run_scenario(const RunCommand& given) {
    RunCommand command = given;
    const Simulation& simulation = command.simulation;
    simd::use(simulation.simd);
    const ThreadLimit threads(simulation.threads);
    Warnings warnings;
    const auto scenario =
        figure::with_figures(load_scenario(simulation.scenario, simulation.overrides, warnings));
    check_run_outputs(command, *scenario);
    World world(scenario, show_setup);
    try {
        command.options.outside = animals_named(world, command.outside);
    } catch (const InputError& error) {
        throw InputError({"--outside"}, error.what());
    }
    log::warn(warnings);
    return serve(world, command);
}

void declare_run(Options& options, RunCommand& command) {
    declare_serving(options, command, "process up to 200 animals, else inline");
}

void declare_world(Options& options, RunCommand& command) {
    command.brains = "external";
    declare_serving(options, command, command.brains);
}

}  // namespace

std::vector<Command> run_commands() {
    return {
        command("run", "Run a scenario on this host", "meadow --view", declare_run, run_scenario),
        command("world", "Run the world server alone, for brains to join",
                "meadow --listen 127.0.0.1:7400", declare_world, run_scenario),
        resume_command(), status_command()};
}

}  // namespace skittish::cli
