#include <fmt/core.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "cli/children.hpp"
#include "cli/commands.hpp"
#include "cli/simulation.hpp"
#include "common/limits.hpp"
#include "common/log.hpp"
#include "common/maths/simd.hpp"
#include "common/parallel.hpp"
#include "common/text.hpp"
#include "world/run/runner.hpp"

namespace skittish::cli {
namespace {

constexpr std::uint32_t most_processes_by_default = 200;

struct RunCommand {
    Simulation simulation;
    RunOptions options;
    std::string brains;  ///< "process", "pool:N", "inline", "external", or empty for the default
    bool view = false;
};

/// Where the brains run.
struct Placement {
    bool in_process = false;
    std::uint32_t daemons = 0;  ///< to start here
    std::uint32_t brains = 0;

    [[nodiscard]] std::string describe() const {
        if (in_process) return "brains in-process";
        if (daemons == 0) return "brains in daemons";
        return daemons == brains
                   ? "a process for each brain"
                   : fmt::format("brains in {} daemon{}", daemons, daemons == 1 ? "" : "s");
    }
};

Placement placement_of(std::string choice, const Scenario& scenario) {
    Placement placement;
    for (const Group& group : scenario.groups)
        placement.brains += group.scripted() ? 0 : group.count;
    if (choice.empty())
        choice = scenario.animals <= most_processes_by_default ? "process" : "inline";
    const Location option{"--brains " + excerpt(choice)};
    if (choice == "inline") {
        placement.in_process = true;
    } else if (choice == "process") {
        placement.daemons = placement.brains;
        if (placement.brains > limits::brain_processes) {
            throw InputError(option,
                             fmt::format("expected at most {} animals; use pool:N or inline",
                                         limits::brain_processes));
        }
    } else if (choice != "external") {
        const auto count =
            choice.starts_with("pool:") ? parse_count(choice.substr(5)) : std::nullopt;
        if (!count || *count < 1 || *count > limits::brain_processes) {
            throw InputError(
                option,
                fmt::format("expected process, inline, external, or pool:N with N from 1 to {}",
                            limits::brain_processes));
        }
        placement.daemons = std::min(static_cast<std::uint32_t>(*count), placement.brains);
    }
    return placement;
}

/// Not even --force lets a recording replace a file that the run is made from.
void check_recording(const RunOptions& options, const Scenario& scenario) {
    std::error_code absent;
    for (const auto& [name, bytes] : scenario.recipe.files) {
        if (std::filesystem::equivalent(name, options.recording, absent)) {
            throw InputError({options.recording},
                             "expected a name for the recording, but the scenario reads this file");
        }
    }
    Recorder::check_destination(options.recording, options.overwrite);
}

void require_display() {
    const char* const display = secure_getenv("DISPLAY");
    if (display == nullptr || *display == '\0') {
        throw std::runtime_error(
            "--view needs a display, and DISPLAY is not set. Record with --out FILE.herd, then: "
            "skittish view FILE.herd --screenshot F.png");
    }
    sibling_program("skittish-view");
}

std::vector<std::string> with_key(std::vector<std::string> arguments, const RunOptions& options) {
    if (!options.key_file.empty())
        arguments.insert(arguments.end(), {"--key-file", options.key_file});
    return arguments;
}

void start_daemons(Children& children, const Placement& placement, const std::string& world,
                   const RunCommand& command) {
    for (std::uint32_t i = 0; i < placement.daemons && !interrupted(); ++i) {
        const std::uint32_t share = placement.brains / placement.daemons +
                                    (i < placement.brains % placement.daemons ? 1 : 0);
        // They need not time out, since they end when this process does.
        children.start(sibling_program("skittish-brain"),
                       with_key({"--world", world, "--animals", std::to_string(share), "--wait",
                                 "1e9", "--simd", command.simulation.simd, "--quiet"},
                                command.options));
    }
}

std::string summary_of(const World& world, const RunResult& result, const Placement& placement,
                       const RunOptions& options) {
    const Scenario& scenario = world.scenario();
    std::string text =
        fmt::format("{}, seed {}: {:.10g} s simulated in {:.2f} s, with {}{}\n", scenario.name,
                    scenario.seed, std::round(world.time_s() * 1000) / 1000, result.wall_s,
                    placement.describe(), result.complete ? "" : " (stopped early)");
    for (const std::string& line : result.species) text += fmt::format("  {}\n", line);
    if (options.real_time)
        text +=
            fmt::format("  {} intents came too late\n", with_commas(result.traffic.late_intents));
    if (!options.recording.empty()) text += fmt::format("  recorded to {}\n", options.recording);
    return text + fmt::format("  {} animal-steps a second; hash {}",
                              with_commas(static_cast<std::uint64_t>(result.animal_steps_per_s)),
                              result.hash);
}

nlohmann::ordered_json json_of(const World& world, const RunResult& result) {
    return {{"ticks", world.tick()},
            {"animals", world.scenario().animals},
            {"hash", result.hash},
            {"animal_steps_per_s", result.animal_steps_per_s},
            {"seed", world.scenario().seed},
            {"complete", result.complete},
            {"deaths", world.deaths().size()},
            {"simd", simd::in_use()},
            {"resends", result.traffic.resends},
            {"late_intents", result.traffic.late_intents},
            {"dropped_datagrams", result.dropped}};
}

int run(const RunCommand& command) {
    const Simulation& simulation = command.simulation;
    simd::use(simulation.simd);
    const ThreadLimit threads(simulation.threads);
    Warnings warnings;
    const auto scenario = load_scenario(simulation.scenario, simulation.overrides, warnings);
    const Placement placement = placement_of(command.brains, *scenario);

    RunOptions options = command.options;
    options.daemons = !placement.in_process;
    options.wait_for_viewer = command.view;
    if (command.view && !options.speed) options.speed = 1;
    if (options.warm_up_s > 0 &&
        std::round(options.warm_up_s * scenario->tick_rate_hz) >= scenario->ticks) {
        throw InputError({"--warm-up"}, "expected less than the duration, which includes it");
    }
    if (!options.recording.empty()) check_recording(options, *scenario);
    if (command.view) require_display();
    log::warn(warnings);

    World world(scenario);
    catch_interrupts();
    Runner runner(world, options);
    const std::string address = net::to_string(net::reached_locally(runner.address()));
    Children children;
    start_daemons(children, placement, address, command);
    const pid_t viewer = command.view ? children.start(sibling_program("skittish-view"),
                                                       with_key({address}, options))
                                      : 0;

    int status = exit_done;
    const RunResult result = runner.run([&] {
        const auto ended = children.reap();
        const bool window_closed = ended && ended->pid == viewer && ended->clean;
        if (ended && !window_closed)
            log::error(fmt::format("{} {}", ended->pid == viewer ? "the viewer" : "a brain process",
                                   ended->how));
        if (interrupted() || (ended && !window_closed)) status = exit_failed;
        return !ended && !interrupted();
    });

    const std::string summary = summary_of(world, result, placement, options);
    if (simulation.json) log::info(summary);
    fmt::print("{}\n", simulation.json ? json_of(world, result).dump() : summary);
    return result.complete ? exit_done : status;
}

void declare_serving(Options& options, RunCommand& command, const std::string& default_brains) {
    RunOptions& run = command.options;
    options
        .text("scenario", "", command.simulation.scenario,
              "A scenario file, or the name of a shipped one, such as meadow")
        .required();
    options.text("--brains", "process|pool:N|inline|external", command.brains,
                 "Where the brains run (" + default_brains + ")");
    command.simulation.declare(options);
    options.shorthand("duration", "S", command.simulation.overrides, "Simulate this many seconds");
    options.text("--out", "FILE.herd", run.recording, "Record the run");
    options.flag("--force", run.overwrite, "Overwrite the recording if it exists");
    options.number("--record-rate", "HZ", run.record_rate_hz, 0.001, 1e6,
                   "Frames to record a simulated second (10)");
    options.text("--listen", "HOST:PORT", run.listen,
                 "Where to listen for brains and viewers (a free port on loopback)");
    options.key_file(run.key_file);
    options.number("--wait", "S", run.wait_s, 0, 1e9,
                   "Seconds to wait for brains to join, or to answer (60)");
    options.number("--warm-up", "S", run.warm_up_s, 0, limits::duration_s,
                   "Leave the first S simulated seconds out of the reported rate");
    options.flag("--view", command.view, "Watch in a window, at --speed 1 unless told");
    options.number("--speed", "X", run.speed, 0.001, 1e6,
                   "Pace to X times the clock; the result is unchanged");
    options.flag("--no-control", run.refuse_control,
                 "Let viewers watch, but not pause or intervene");
    options.flag("--realtime", run.real_time, "Pace to the clock, and never wait for a brain");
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
    return {command("run", "Run a scenario on this host", "meadow --view", declare_run, run),
            command("world", "Run the world server alone, for brains to join",
                    "meadow --listen 127.0.0.1:7400", declare_world, run)};
}

}  // namespace skittish::cli
