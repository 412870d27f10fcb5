#include "cli/calibration/calibration_data.hpp"

#include <fmt/core.h>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "figure/with_figures.hpp"
#include "lab/calibration/baselines.hpp"
#include "lab/tracks/selection.hpp"
#include "server/map_program.hpp"

namespace skittish::cli {

void CalibrationOptions::declare(Options& options) {
    options.text("scenario", "", scenario, "The scenario whose animals stand for the real ones")
        .required();
    options.texts("tracks", "", files, "Real tracks, as for analyze").required();
    options.text("--kind", "K", kind, "Whose movement counts (the most numerous)");
    options.overrides(overrides);
    options.texts(
        "--vary", "PATH[=LOW:HIGH]", varied,
        "A value to fit; may be repeated (all that have bounds in the scenario's tuning)");
    const auto take_goal = [this](const std::string& word) {
        constexpr auto goals =
            std::to_array<std::string_view>({"measures", "forecast", "both", "grazing", "escapes"});
        if (!index_of(goals, word))
            throw InputError({"--to " + excerpt(word)}, expected_one_of(word, goals));
        objective = word;
    };
    options.value("--to", "measures|forecast|both|grazing|escapes", take_goal,
                  "What to fit to (" + objective + ")");
    options.count("--evaluations", evaluations, 0, 1'000'000,
                  "How many sets of values to try (300)");
    options.count("--seeds", seeds, 1, 10'000, "Runs of the scenario for each set (10)");
    options.count("--every", every, 1, 1'000'000,
                  "While fitting, forecast from every Nth frame (10)");
    options.number("--horizon", "S", episode.horizon_s, 0.01, 86'400,
                   "How far ahead to forecast (5)");
    options.number("--velocity-over", "S", episode.latest_s, 0.001, 86'400,
                   "Animals start with their velocity over this long (0.1)");
    options.count("--threads", threads, 1, limits::threads,
                  "Use this many threads (one a usable core)");
    options.flag("--json", json, "Print the result as one JSON object");
    options.add(lab::options_of(hints));
}

lab::Aim CalibrationOptions::aim() const {
    if (objective == "grazing") return lab::Aim::grazing;
    return objective == "escapes" ? lab::Aim::escapes : lab::Aim::measures;
}

CalibrationData::CalibrationData(const CalibrationOptions& options)
    : options_(&options), episode_(options.episode) {
    Warnings warnings;
    scenario_ = figure::with_figures(
        load_scenario(options.scenario, options.overrides, warnings, map_reader()));
    for (const lab::TrackStream& stream :
         lab::read_track_streams(options.files, options.hints, warnings)) {
        if (stream.length_unit != "m" || stream.time_unit != "s") {
            throw InputError(
                {stream.name},
                "expected metres and seconds, to compare with the model; give --scale and --fps");
        }
        tracks_.push_back(lab::tracks_of(stream));
    }
    log::warn(warnings);
    episode_.kind =
        lab::measure(tracks_.front(), {.kind = options.kind, .complexity = false, .bouts = false})
            .kind;
    episode_.threats = lab::threats_in(*scenario_, episode_.kind, tracks_);
}

Tuning CalibrationData::varied(const std::string& text) const {
    const Location option{"--vary " + excerpt(text)};
    const std::size_t equals = text.find('=');
    Tuning tuning{.path = text.substr(0, equals)};
    const auto known = std::ranges::find(scenario_->tunings, tuning.path, &Tuning::path);
    if (known != scenario_->tunings.end()) tuning = *known;
    if (equals != std::string::npos) {
        const std::size_t colon = text.find(':', equals);
        const auto low = parse_number(text.substr(equals + 1, colon - equals - 1));
        const auto high =
            colon == std::string::npos ? std::nullopt : parse_number(text.substr(colon + 1));
        if (!low || !high || *low >= *high)
            throw InputError(option, "expected PATH=LOW:HIGH, such as motion.lag=0.2:3");
        tuning.bounds = {*low, *high};
        if (tuning.value.empty()) tuning.value = fmt::format("{}", (*low + *high) / 2);
    }
    if (!tuning.bounds)
        throw InputError(option,
                         "expected PATH=LOW:HIGH, since the scenario's tuning gives it no bounds");
    return tuning;
}

std::vector<Tuning> CalibrationData::free_values() const {
    std::vector<Tuning> free;
    for (const std::string& text : options_->varied) {
        free.push_back(varied(text));
        if (std::ranges::count(free, free.back().path, &Tuning::path) > 1)
            throw InputError({"--vary " + excerpt(text)}, "expected each path once");
    }
    // A value given with --set is not fitted, unless --vary names it too. Then it is the starting
    // value.
    const std::vector<Override>& set = options_->overrides;
    for (const Tuning& tuning : scenario_->tunings) {
        if (options_->varied.empty() && tuning.bounds &&
            std::ranges::count(set, tuning.path, &Override::path) == 0)
            free.push_back(tuning);
    }
    for (const auto& [path, value] : set) {
        const auto same = std::ranges::find(free, path, &Tuning::path);
        if (same != free.end()) same->value = value;
    }
    return free;
}

lab::Target CalibrationData::target(std::span<const lab::Tracks> some) const {
    return lab::target_of(
        *scenario_, some,
        {.kind = episode_.kind, .threat = episode_.threats.empty() ? "" : episode_.threats.front()},
        options_->aim());
}

std::vector<lab::Episode> CalibrationData::episodes(std::span<const lab::Tracks> some) const {
    std::vector<lab::Episode> episodes;
    for (const lab::Tracks& track : some) episodes.push_back(lab::episode_of(track, episode_));
    if (lab::Baselines(episodes).score(episodes).front().count == 0) {
        throw InputError(
            {some.front().name},
            fmt::format("nothing to forecast: expected an animal that is seen for a second, and "
                        "again {} s later; --horizon changes that",
                        episode_.horizon_s));
    }
    return episodes;
}

lab::Fit CalibrationData::fit(std::span<const lab::Tracks> some, const std::vector<Tuning>& free,
                              const std::string& label) const {
    lab::Objective objective{.seeds = options_->seeds};
    if (options_->objective != "forecast") objective.measures = target(some);
    if (options_->objective == "forecast" || options_->objective == "both")
        objective.episodes = episodes(some);
    objective.forecast = {.coast_s = lab::fitted_coast_s(objective.episodes),
                          .every = options_->every,
                          .threads = Threads(options_->threads)};

    const double began_s = wall_time_s();
    double next_s = began_s + 2;
    return lab::fit(
        scenario_->recipe, free, objective, options_->evaluations, [&](const lab::Fit& so_far) {
            const double now_s = wall_time_s();
            if (now_s < next_s) return;
            next_s = now_s + (log::is_terminal() ? 0.25 : 10);
            const double left = std::max(1.0 * options_->evaluations - so_far.evaluations, 0.0);
            log::progress(fmt::format("{}{} of {} tried, loss {:.4f}, up to {:.0f} s to go", label,
                                      so_far.evaluations, options_->evaluations, so_far.loss,
                                      (now_s - began_s) * left / so_far.evaluations));
        });
}

}  // namespace skittish::cli
