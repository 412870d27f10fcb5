#include "server/run/serve.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstdlib>

#include "common/maths/simd.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "server/run/brain_processes.hpp"
#include "server/run/runner.hpp"

namespace skittish {
namespace {

void require_display() {
    const char* const display = secure_getenv("DISPLAY");
    if (display == nullptr || *display == '\0') {
        throw std::runtime_error(
            "--view needs a display, and DISPLAY is not set. Record with --out FILE.herd, then: "
            "skittish view FILE.herd --screenshot F.png");
    }
    sibling_program("skittish-view");
}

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
}

}  // namespace

int serve(World& world, RunRequest command, Resumption* resumption) {
    if (command.ranks > 0 && command.brains.empty()) command.brains = "inline";
    const Model& scenario = world.model();
    RunOptions options = command.options;
    if (const auto hash = resumption != nullptr ? resumption->final_hash() : std::nullopt) {
        RunResult result{.complete = true, .hash = hash, .first_tick = world.tick()};
        result.count_lives(world, count_species(world));
        result.news = end_ranks(world);
        print_result(
            world, result,
            fmt::format("{}: the run is complete already; hash {}", options.recording, *hash),
            command.simulation.json, true);
        return exit_done;
    }
    const BrainPlacement placement = BrainPlacement::of(command.brains, world, options.outside);
    options.daemons = !placement.in_process;
    options.wait_for_viewer = options.wait_for_viewer || command.view;
    if (command.view && !options.speed) options.speed = 1;
    if (options.warm_up_s > 0 &&
        std::round(options.warm_up_s * scenario.tick_rate_hz) >= scenario.ticks - world.tick()) {
        throw InputError({"--warm-up"}, "expected less than the duration, which includes it");
    }
    if (command.view) require_display();
    std::optional<OutputFile> address_file;
    check_address_file(command);
    if (!command.address_file.empty()) address_file.emplace(command.address_file);

    catch_interrupts();
    // A file that outgrows `ulimit -f` is then a failed write like any other.
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    Runner runner(world, options, notes_on(command), resumption);
    const std::string address = net::to_string(net::reached_locally(runner.address()));
    if (address_file) {
        address_file->write(address + '\n');
        address_file->finish();
        address_file.reset();
    }
    announce(world, order::StartBrains{command.brains, options.real_time, options.wait_s});
    BrainProcesses brain_processes(placement, address, runner.key_file(), command);
    BrainProcesses::State state = BrainProcesses::State::working;
    const RunResult result = runner.run([&] {
        if (interrupted()) return false;
        state = brain_processes.check(world.tick(), [&](pid_t pid) {
            runner.forget_process(static_cast<std::uint32_t>(pid));
        });
        return state == BrainProcesses::State::working;
    });

    print_result(world, result, summary_of(world, result, placement, options),
                 command.simulation.json, resumption != nullptr);
    return result.complete || state == BrainProcesses::State::window_closed ? exit_done
                                                                            : exit_failed;
}

}  // namespace skittish
