#include "server/run/brain_processes.hpp"

#include <fmt/core.h>

#include "common/limits.hpp"
#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

constexpr std::uint32_t most_processes_by_default = 200;
/// A daemon that dies this young, or before the world has got any further, made a false start.
constexpr double shortest_life_s = 0.25;
constexpr int most_false_starts = 10;

}  // namespace

BrainPlacement BrainPlacement::of(std::string choice, std::uint32_t brains, std::uint32_t animals) {
    if (choice.empty()) choice = animals <= most_processes_by_default ? "process" : "inline";
    const Location option{"--brains " + excerpt(choice)};
    if (choice == "inline" || choice == "external") return {choice == "inline", 0, brains};
    if (choice == "process") {
        if (brains <= limits::brain_processes) return {false, brains, brains};
        throw InputError(option, fmt::format("expected at most {} animals; use pool:N or inline",
                                             limits::brain_processes));
    }
    const auto count = choice.starts_with("pool:") ? parse_count(choice.substr(5)) : std::nullopt;
    if (!count || *count < 1 || *count > limits::brain_processes) {
        throw InputError(
            option, fmt::format("expected process, inline, external, or pool:N with N from 1 to {}",
                                limits::brain_processes));
    }
    return {false, std::min(static_cast<std::uint32_t>(*count), brains), brains};
}

BrainPlacement BrainPlacement::of(const std::string& choice, const World& world,
                                  std::span<const AnimalId> outside) {
    const View<Reads<col::brain, col::alive>> herd(world.herd());
    std::uint32_t brains = 0;
    for (Slot slot = 0; herd.owns(slot); ++slot) {
        if (is_program(herd[col::brain][slot]) && herd[col::alive][slot] != 0 &&
            !std::ranges::binary_search(outside, herd.id(slot)))
            ++brains;
    }
    if (!world.bands().divided()) return of(choice, brains, world.model().animals);
    // Animals come and go among ranks, so even a rank that has none yet starts its daemons.
    BrainPlacement placement =
        of(choice, choice == "process" ? std::max(brains, 1U) : limits::animals, brains);
    placement.brains = std::max(brains, placement.daemons);
    return placement;
}

std::string BrainPlacement::describe() const {
    if (in_process) return "brains in-process";
    if (daemons == 0) return "brains in daemons";
    return daemons == brains
               ? "a process for each brain"
               : fmt::format("brains in {} daemon{}", daemons, daemons == 1 ? "" : "s");
}

BrainProcesses::BrainProcesses(const BrainPlacement& placement, const std::string& world,
                               const std::string& key_file, const RunRequest& command) {
    for (std::uint32_t i = 0; i < placement.daemons && !interrupted(); ++i) {
        const std::uint32_t share = placement.brains / placement.daemons +
                                    (i < placement.brains % placement.daemons ? 1 : 0);
        // They need not time out, since they end when this process does.
        slots_.push_back({{"--world", world, "--animals", std::to_string(share), "--wait", "1e9",
                           "--simd", command.simulation.simd, "--key-file", key_file, "--quiet"}});
        start_daemon(slots_.back(), 0);
    }
}

void BrainProcesses::start_daemon(DaemonSlot& slot, Tick tick) {
    slot.pid = children_.start("skittish-brain", slot.arguments);
    slot.started_at = tick;
    slot.started_s = wall_time_s();
}

bool BrainProcesses::check(Tick tick, const std::function<void(pid_t)>& died) {
    while (const auto ended = children_.reap()) {
        DaemonSlot& slot = *std::ranges::find(slots_, ended->pid, &DaemonSlot::pid);
        const bool false_start =
            tick == slot.started_at || wall_time_s() - slot.started_s < shortest_life_s;
        slot.false_starts = false_start ? slot.false_starts + 1 : 0;
        if (slot.false_starts == most_false_starts) {
            log::error(
                fmt::format("a brain process {}; it has died at its start {} times in a row, "
                            "so it is not replaced again",
                            ended->status.describe(), most_false_starts));
            return false;
        }
        log::warn(fmt::format("at tick {}, a brain process {}; starting another", tick,
                              ended->status.describe()));
        died(ended->pid);
        start_daemon(slot, tick);
    }
    return true;
}

}  // namespace skittish
