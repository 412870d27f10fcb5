#include "server/run/summary.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/text.hpp"

namespace skittish {
namespace {

/// Why the run is at its end.
std::string_view ending_of(const World& world, const RunResult& result) {
    if (!result.complete) return "stopped";
    if (world.at_limit()) return "limit";
    const Model& scenario = world.model();
    const bool folded = world.tick() < scenario.ticks || world.done();
    return scenario.until_done && folded ? "folded" : "time";
}

}  // namespace

void RunResult::count_lives(const World& world, std::span<const SpeciesCount> counts) {
    // Any of the scenario's own animals that is no longer there was a carcass, and has decayed.
    deaths = std::uint64_t{world.model().animals} + world.birth_count();
    for (const SpeciesCount& count : counts) {
        living += count.animals - count.carcasses;
        deaths += count.carcasses + count.placed - count.animals;
    }
}

std::string summary_of(const World& world, const RunResult& result, const BrainPlacement& placement,
                       const RunOptions& options) {
    const Model& scenario = world.model();
    const auto seconds = [&](Tick tick) {
        return fmt::format("{:.10g} s", std::round(tick / scenario.tick_rate_hz * 1000) / 1000);
    };
    const bool pooled = !placement.in_process && placement.daemons != placement.brains;
    const std::string on_ranks =
        world.bands().divided()
            ? fmt::format(" on {}{} ranks", pooled ? "each of " : "", world.bands().count())
            : "";
    std::string text = fmt::format(
        "{}, seed {}: {} simulated{} in {:.2f} s, with {}{}\n", scenario.name, world.state().seed,
        seconds(world.tick() - result.first_tick),
        result.first_tick > 0 ? ", from " + seconds(result.first_tick) + " on," : "", result.wall_s,
        placement.describe() + on_ranks, result.complete ? "" : " (stopped early)");
    if (world.at_limit()) {
        text += fmt::format(
            "  the run ended there, since births would have passed its population-limit of {}\n",
            with_commas(scenario.population_limit));
    } else if (scenario.until_done && result.complete) {
        text += ending_of(world, result) == "folded"
                    ? "  the whole flock is in the fold\n"
                    : "  the time ran out before the whole flock was in the fold\n";
    }
    for (const std::string& line : result.species) text += fmt::format("  {}\n", line);
    if (options.real_time)
        text += fmt::format("  {} intents came too late\n",
                            with_commas(result.news.traffic.late_intents));
    if (!options.recording.empty()) text += fmt::format("  recorded to {}\n", options.recording);
    return text + fmt::format("  {} animal-steps a second; {}",
                              with_commas(static_cast<std::uint64_t>(result.animal_steps_per_s)),
                              result.hash ? "hash " + *result.hash : "no hash, in mid-tick");
}

std::string json_of(const World& world, const RunResult& result, bool resumed) {
    using Json = nlohmann::ordered_json;
    Json json{{"ticks", world.tick()},
              {"animals", world.model().animals},
              {"hash", result.hash ? Json(*result.hash) : Json()},
              {"animal_steps_per_s", result.animal_steps_per_s},
              {"seed", world.state().seed},
              {"complete", result.complete},
              {"ended", ending_of(world, result)},
              {"births", world.birth_count()},
              {"deaths", result.deaths},
              {"living", result.living},
              {"simd", world.machine().simd.name()},
              {"resends", result.news.traffic.resends},
              {"late_intents", result.news.traffic.late_intents},
              {"dropped_datagrams", result.news.dropped},
              {"ranks", world.bands().count()},
              {"peak_bytes", result.news.peak_bytes}};
    if (world.bands().divided()) {
        json["messages_a_tick"] = result.messages_a_tick;
        json["bytes_a_tick"] = result.bytes_a_tick;
    }
    if (resumed) json["resumed_from"] = result.first_tick;
    return json.dump();
}

}  // namespace skittish
