#include "server/run/serve.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "common/maths/simd.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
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

std::uint32_t built_in_brains(const World& world, const RunOptions& options) {
    std::uint32_t count = 0;
    for (AnimalId id = 0; id < world.id_count(); ++id)
        count += world.has_program(id) && world.is_alive(id) ? 1U : 0U;
    return count - static_cast<std::uint32_t>(options.outside.size());
}

/// What `resume` needs to serve the run in the same way.
Notes notes_on(const RunRequest& command) {
    const RunOptions& options = command.options;
    // The daemons of a launch end with it, so `resume` must not wait for them.
    return {{"brains", options.launch_salt.empty() ? command.brains : ""},
            {"no-control", options.refuse_control ? "yes" : ""},
            {"realtime", options.real_time ? fmt::format("{}", options.speed.value_or(1)) : ""}};
}

/// Why the run is at its end.
std::string_view ending_of(const World& world, const RunResult& result) {
    if (!result.complete) return "stopped";
    const Model& scenario = world.model();
    const bool folded = world.tick() < scenario.ticks || world.done();
    return scenario.until_done && folded ? "folded" : "time";
}

std::string summary_of(const World& world, const RunResult& result, const BrainPlacement& placement,
                       const RunOptions& options) {
    const Model& scenario = world.model();
    const auto seconds = [&](Tick tick) {
        return fmt::format("{:.10g} s", std::round(tick / scenario.tick_rate_hz * 1000) / 1000);
    };
    std::string text =
        fmt::format("{}, seed {}: {} simulated{} in {:.2f} s, with {}{}\n", scenario.name,
                    scenario.seed, seconds(world.tick() - result.first_tick),
                    result.first_tick > 0 ? ", from " + seconds(result.first_tick) + " on," : "",
                    result.wall_s, placement.describe(), result.complete ? "" : " (stopped early)");
    if (scenario.until_done && result.complete) {
        text += ending_of(world, result) == "folded"
                    ? "  the whole flock is in the fold\n"
                    : "  the time ran out before the whole flock was in the fold\n";
    }
    for (const std::string& line : result.species) text += fmt::format("  {}\n", line);
    if (options.real_time)
        text +=
            fmt::format("  {} intents came too late\n", with_commas(result.traffic.late_intents));
    if (!options.recording.empty()) text += fmt::format("  recorded to {}\n", options.recording);
    return text + fmt::format("  {} animal-steps a second; {}",
                              with_commas(static_cast<std::uint64_t>(result.animal_steps_per_s)),
                              result.hash ? "hash " + *result.hash : "no hash, in mid-tick");
}

void announce(const World& world, const RunResult& result, const std::string& summary, bool as_json,
              bool resumed) {
    using Json = nlohmann::ordered_json;
    Json json{{"ticks", world.tick()},
              {"animals", world.model().animals},
              {"hash", result.hash ? Json(*result.hash) : Json()},
              {"animal_steps_per_s", result.animal_steps_per_s},
              {"seed", world.model().seed},
              {"complete", result.complete},
              {"ended", ending_of(world, result)},
              {"deaths", std::ranges::count(values_of<col::posture>(world.herd()), Posture::dead)},
              {"simd", world.machine().simd.name()},
              {"resends", result.traffic.resends},
              {"late_intents", result.traffic.late_intents},
              {"dropped_datagrams", result.dropped}};
    if (resumed) json["resumed_from"] = result.first_tick;
    if (as_json) log::info(summary);
    fmt::print("{}\n", as_json ? json.dump() : summary);
}

}  // namespace

int serve(World& world, const RunRequest& command, Resumption* resumption) {
    const Model& scenario = world.model();
    RunOptions options = command.options;
    if (const auto hash = resumption != nullptr ? resumption->final_hash() : std::nullopt) {
        announce(world, {.complete = true, .hash = hash, .first_tick = world.tick()},
                 fmt::format("{}: the run is complete already; hash {}", options.recording, *hash),
                 command.simulation.json, true);
        return exit_done;
    }
    const BrainPlacement placement =
        BrainPlacement::of(command.brains, built_in_brains(world, options), scenario.animals);
    options.daemons = !placement.in_process;
    options.wait_for_viewer = command.view;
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
    BrainProcesses brain_processes(placement, address, runner.key_file(), command);
    BrainProcesses::State state = BrainProcesses::State::working;
    const RunResult result = runner.run([&] {
        if (interrupted()) return false;
        state = brain_processes.check(world.tick(), [&](pid_t pid) {
            runner.forget_process(static_cast<std::uint32_t>(pid));
        });
        return state == BrainProcesses::State::working;
    });

    announce(world, result, summary_of(world, result, placement, options), command.simulation.json,
             resumption != nullptr);
    return result.complete || state == BrainProcesses::State::window_closed ? exit_done
                                                                            : exit_failed;
}

}  // namespace skittish
