#include "server/run/serve.hpp"

#include <fmt/core.h>

#include <csignal>

#include "common/maths/simd.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "server/run/brain_processes.hpp"
#include "server/run/runner.hpp"
#include "server/run/watched_runs.hpp"

namespace skittish {
namespace {

/// What `resume` needs to serve the run in the same way.
Notes notes_on(const RunRequest& command) {
    const RunOptions& options = command.options;
    // The daemons of a launch end with it, so `resume` must not wait for them.
    return {{"brains", options.launch_salt.empty() || command.ranks > 0 ? command.brains : ""},
            {"no-control", options.refuse_control ? "yes" : ""},
            {"realtime", options.real_time ? fmt::format("{}", options.speed.value_or(1)) : ""}};
}

void print_result(const World& world, const RunResult& result, const std::string& summary,
                  bool as_json, bool resumed) {
    if (as_json) log::info(summary);
    fmt::print("{}\n", as_json ? json_of(world, result, resumed) : summary);
    // A window may stay open long after, and whoever reads a pipe should not wait for that.
    std::ignore = std::fflush(stdout);
}

struct Served {
    int status = exit_failed;
    bool withdrawn = false;  ///< as in RunResult
};

/// One run. `watched` is null unless the run has a window of its own.
Served serve_once(World& world, const RunRequest& command, Resumption* resumption,
                  WatchedRuns* watched) {
    const Model& scenario = world.model();
    RunOptions options = command.options;
    const BrainPlacement placement = BrainPlacement::of(command.brains, world, options.outside);
    options.daemons = !placement.in_process;
    if (options.warm_up_s > 0 &&
        std::round(options.warm_up_s * scenario.tick_rate_hz) >= scenario.ticks - world.tick()) {
        throw InputError({"--warm-up"}, "expected less than the duration, which includes it");
    }
    std::optional<OutputFile> address_file;
    check_address_file(command);
    if (!command.address_file.empty()) address_file.emplace(command.address_file);

    catch_interrupts();
    // A file that outgrows `ulimit -f` is then a failed write like any other.
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    Runner runner(world, watched != nullptr ? watched->begin(world, options) : options,
                  notes_on(command), resumption);
    const std::string address = net::to_string(net::reached_locally(runner.address()));
    if (address_file) {
        address_file->write(address + '\n');
        address_file->finish();
        address_file.reset();
    }
    if (options.paused && !options.wait_for_viewer)
        log::info("paused until a viewer plays it: skittish view " + address);
    announce(world, order::StartBrains{command.brains, options.real_time, options.wait_s});
    BrainProcesses brain_processes(placement, address, runner.key_file(), command);
    if (watched != nullptr) {
        // Brains that others started leave when their run ends, and nothing would bring them back.
        watched->show(runner.address(), runner.key_file(),
                      command.brains != "external" && !runner.has_outside_brains());
    }
    const RunResult result = runner.run([&] {
        if (interrupted()) return false;
        if (watched != nullptr && !watched->carry_on()) {
            if (watched->restarts() && resumption == nullptr) runner.expect_restart();
            return false;
        }
        return brain_processes.check(world.tick(), [&](pid_t pid) {
            runner.forget_process(static_cast<std::uint32_t>(pid));
        });
    });

    if (!result.withdrawn) {
        print_result(world, result, summary_of(world, result, placement, options),
                     command.simulation.json, resumption != nullptr);
    }
    const bool done = result.complete || (watched != nullptr && watched->ended_by_user());
    return {done ? exit_done : exit_failed, result.withdrawn};
}

int serve_in_a_window(World& world, RunRequest command, Resumption* resumption) {
    WatchedRuns watched(std::move(command));
    Served served = serve_once(world, watched.command(), resumption, &watched);
    for (std::unique_ptr<World> restarted; served.status == exit_done;) {
        restarted = watched.hold(served.withdrawn);
        if (!restarted) break;
        served = serve_once(*restarted, watched.command(), nullptr, &watched);
    }
    return served.status;
}

}  // namespace

int serve(World& world, RunRequest command, Resumption* resumption) {
    if (command.ranks > 0 && command.brains.empty()) command.brains = "inline";
    if (const auto hash = resumption != nullptr ? resumption->final_hash() : std::nullopt) {
        RunResult result{.complete = true, .hash = hash, .first_tick = world.tick()};
        result.count_lives(world, count_species(world));
        result.news = end_ranks(world);
        print_result(world, result,
                     fmt::format("{}: the run is complete already; hash {}",
                                 command.options.recording, *hash),
                     command.simulation.json, true);
        return exit_done;
    }
    check_pausing(command.options);
    if (command.view) return serve_in_a_window(world, std::move(command), resumption);
    return serve_once(world, command, resumption, nullptr).status;
}

}  // namespace skittish
