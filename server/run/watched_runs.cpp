#include "server/run/watched_runs.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "server/ranks/setup.hpp"
#include "server/run/brain_processes.hpp"

namespace skittish {
namespace {

/// A recording that nobody asked for holds at most this many animals in all its frames together.
constexpr double most_temporary_rows = 20e6;
constexpr double least_replay_rate_hz = 1;

/// The first of hunt-2.herd, hunt-3.herd and so on that is free, for hunt.herd.
std::string next_free_name(const std::filesystem::path& first) {
    for (int number = 2;; ++number) {
        std::filesystem::path name = first;
        name.replace_filename(
            fmt::format("{}-{}{}", first.stem().string(), number, first.extension().string()));
        std::error_code absent;
        if (!std::filesystem::exists(std::filesystem::symlink_status(name, absent))) return name;
    }
}

}  // namespace

WatchedRuns::WatchedRuns(RunRequest command)
    : command_(std::move(command)), asked_recording_(command_.options.recording) {
    command_.options.wait_for_viewer = true;
    command_.options.speed = command_.options.speed.value_or(1);
}

RunOptions WatchedRuns::begin(const World& world, RunOptions options) {
    scenario_ = &world.model();
    folder_.reset();
    const double animal_seconds = scenario_->animals * (scenario_->ticks / scenario_->tick_rate_hz);
    const double most_rate_hz = most_temporary_rows / std::max(animal_seconds, 1.0);
    if (options.recording.empty() && most_rate_hz >= least_replay_rate_hz) {
        try {
            options.recording = folder_.emplace().path("replay.herd");
            options.record_rate_hz = std::min(options.record_rate_hz, std::floor(most_rate_hz));
        } catch (const std::system_error& error) {
            log::warn(fmt::format("warning: the run cannot be replayed: {}", error.what()));
        }
    }
    recording_ = options.recording;
    return options;
}

void WatchedRuns::show(const net::Endpoint& address, const std::string& key_file,
                       bool restartable) {
    window_.show(net::to_string(net::reached_locally(address)), key_file, restartable);
    // Later runs keep the address, so any other viewers follow them, and its file stays true.
    command_.options.listen = net::to_string(address);
    command_.address_file.clear();
}

bool WatchedRuns::carry_on() {
    if (const auto restart = window_.take_restart()) prepare(*restart);
    return !window_.has_gone() && !restarts();
}

void WatchedRuns::prepare(const Restart& restart) {
    try {
        const auto scenario = scenario_for(restart, *scenario_);
        BrainPlacement::of(command_.brains, scenario->animals, scenario->animals);
        next_ = std::make_unique<World>(make_world(scenario, command_));
    } catch (const InputError& error) {
        window_.refuse_restart(error.what());
    }
}

std::unique_ptr<World> WatchedRuns::hold(bool withdrawn) {
    if (!restarts()) window_.show_end(recording_);
    while (!restarts()) {
        const auto restart = window_.wait_for_restart();
        if (!restart) return nullptr;
        prepare(*restart);
    }
    if (window_.has_gone() || interrupted()) return nullptr;
    if (!asked_recording_.empty() && !withdrawn) {
        // --force allowed only the name that the user gave to be replaced.
        command_.options.recording = next_free_name(asked_recording_);
        command_.options.overwrite = false;
    }
    return std::move(next_);
}

}  // namespace skittish
