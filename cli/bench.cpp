#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include <ranges>

#include "cli/commands.hpp"
#include "cli/run_options.hpp"
#include "common/host/memory.hpp"
#include "common/host/parallel.hpp"
#include "common/limits.hpp"
#include "common/maths/simd.hpp"
#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "lab/measures/neighbours.hpp"
#include "server/map_program.hpp"
#include "world/memory_estimate.hpp"
#include "world/world.hpp"

namespace skittish::cli {
namespace {

struct BenchCommand {
    SimulationOptions simulation;
    std::uint32_t animals = 10'000;
    std::uint32_t ticks = 300;
    double warm_up_s = 60;
    bool episodes = false;
};

/// The shipped species at 30 m² an animal, with one wolf to 200 sheep.
std::string standard_scenario(std::uint32_t animals) {
    const std::uint32_t wolves = (animals + 100) / 201;
    return fmt::format(R"(<scenario name="bench">
  <field width="{0}" depth="{0}"/>
  <herd species="sheep" count="{1}" width="{0}"/>
  <herd species="wolf" count="{2}" width="{0}"/>
</scenario>)",
                       std::sqrt(30.0 * animals), animals - wolves, wolves);
}

auto living_slots(const World& world) { return std::views::join(world.census().living); }

double share_afraid(const World& world) {
    const auto fear = values_of<col::emotions>(world.herd())[fear_row];
    return static_cast<double>(std::ranges::count_if(
               living_slots(world), [&](Slot slot) { return fear[slot] > 0.4F; })) /
           static_cast<double>(world.census().living_count());
}

double nearest_neighbour_m(const World& world) {
    const auto position = values_of<col::position>(world.herd());
    std::vector<lab::Fix> places;
    places.reserve(world.census().living_count());
    for (const Slot slot : living_slots(world))
        places.push_back({position.x[slot], position.y[slot]});
    return places.size() < 2 ? 0 : lab::mean_nearest_distance(places);
}

/// The mean time of `work`, over at least a tenth of a second.
double seconds_each(const std::function<void()>& work) {
    const double began_s = wall_time_s();
    int count = 0;
    for (; count == 0 || wall_time_s() - began_s < 0.1; ++count) work();
    return (wall_time_s() - began_s) / count;
}

/// What a caller that runs many short episodes pays between them. This starts the world again.
nlohmann::ordered_json time_episodes(World& world, const std::vector<Override>& values) {
    nlohmann::ordered_json times{
        {"reset_s", seconds_each([&] { world.reset(world.state().seed + 1); })}};
    for (const auto& [path, value] : values) {
        const input::Any set = input::Set{path, value};
        times["set_s"][path] = seconds_each([&] { world.apply(set); });
    }
    return times;
}

/// Each phase's share of some more ticks. Phases that are timed cannot share a pass, so these ticks
/// are slower than the ones that give the rate.
std::vector<std::pair<std::string_view, double>> time_phases(World& world,
                                                             std::uint32_t timed_ticks) {
    world.timer().enable(wall_time_s);
    for (std::uint32_t tick = 0; tick < std::max(timed_ticks / 5, 6U); ++tick) world.step();
    double all_s = 0;
    for (const auto& [name, seconds] : world.timer().phases()) all_s += seconds;
    std::vector<std::pair<std::string_view, double>> shares;
    for (const auto& [name, seconds] : world.timer().phases())
        shares.emplace_back(name, seconds / all_s);
    return shares;
}

int bench(const BenchCommand& command) {
    const SimulationOptions& simulation = command.simulation;
    const Machine machine = machine_for(simulation);
    Warnings warnings;
    const std::shared_ptr<const Model> model =
        simulation.scenario.empty()
            ? parse_scenario("bench.xml", standard_scenario(command.animals), simulation.overrides,
                             warnings)
            : load_scenario(simulation.scenario, simulation.overrides, warnings, map_reader());
    require_memory(model);
    World world(model, {Threads(0), machine.simd}, show_setup);
    log::warn(warnings);
    if (command.episodes) {
        fmt::print("{}\n", time_episodes(world, simulation.overrides).dump());
        return exit_done;
    }
    while (world.time_s() < command.warm_up_s) {
        world.step();
        if (log::is_terminal() && world.tick() % 100 == 0)
            log::progress(
                fmt::format("warming up: {:.0f} of {} s", world.time_s(), command.warm_up_s));
    }

    // The warm-up gives the same herd on any number of threads, so it may use them all.
    world.use(machine);
    std::uint64_t steps = 0;
    const double began_s = wall_time_s();
    for (std::uint32_t tick = 0; tick < command.ticks; ++tick) {
        world.step();
        steps += world.census().living_count();
    }
    const double took_s = wall_time_s() - began_s;
    if (steps == 0) throw InputError("there is no living animal to time");
    const auto nanoseconds = [&](double seconds) {
        return 1e9 * seconds / static_cast<double>(steps);
    };
    const double rate = static_cast<double>(steps) / took_s;
    const std::vector<std::pair<std::string_view, double>> shares =
        time_phases(world, command.ticks);

    if (simulation.json) {
        const std::uint64_t peak_bytes = peak_memory_bytes();
        nlohmann::ordered_json phases;
        for (const auto& [name, share] : shares) phases[std::string(name)] = share;
        const nlohmann::ordered_json report{
            {"animals", world.model().animals}, {"ticks", command.ticks},
            {"simd", machine.simd.name()},      {"animal_steps_per_s", rate},
            {"afraid", share_afraid(world)},    {"nearest_m", nearest_neighbour_m(world)},
            {"peak_bytes", peak_bytes},         {"phases", phases}};
        fmt::print("{}\n", report.dump());
        return exit_done;
    }
    log::info(fmt::format("{} living animals, {} ticks after {} s, {}",
                          with_commas(world.census().living_count()), command.ticks,
                          command.warm_up_s, machine.simd.name()));
    fmt::print("{:<20}{:>7}{:>16}\n", "phase", "share", "ns/animal-step");
    for (const auto& [name, share] : shares) {
        fmt::print("{:<20}{:>6.1f}%{:>16.1f}\n", name, 100 * share, nanoseconds(share * took_s));
    }
    fmt::print("{:<27}{:>16.1f}   {} animal-steps a second\n", "whole tick", nanoseconds(took_s),
               with_commas(static_cast<std::uint64_t>(rate)));
    return exit_done;
}

void declare_bench(Options& options, BenchCommand& command) {
    options.text("scenario", "", command.simulation.scenario,
                 "A scenario (sheep at 30 m² each, and a wolf to 200 of them)");
    options.count("--animals", command.animals, 1, limits::animals,
                  "How many, if no scenario is given (10000)");
    options.count("--ticks", command.ticks, 1, 1'000'000, "How many ticks to time (300)");
    options.number("--warm-up", "S", command.warm_up_s, 0, 86'400,
                   "Simulated seconds to run first (60)");
    options.flag("--episodes", command.episodes,
                 "Time a reset, and each --set during a run, as JSON");
    declare_simulation(options, command.simulation);
}

}  // namespace

Command bench_command() {
    return command("bench", "Time each phase of a tick", "--animals 100000 --threads 2",
                   declare_bench, bench);
}

}  // namespace skittish::cli
