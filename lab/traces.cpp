#include "lab/traces.hpp"

#include <fmt/core.h>

#include <ranges>
#include <utility>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "world/insight.hpp"

namespace skittish::lab {
namespace {

constexpr double most_moments = 4000;
constexpr std::size_t most_paths = 500;
constexpr auto body_signals = std::to_array<std::string_view>({"speed", "x", "y", "z"});

void play_through(Feed& feed, double from_s, double until_s, const std::function<void()>& look) {
    feed.seek(from_s);
    while (!interrupted()) {
        const double time_s = feed.moment().time_s;
        look();
        if (time_s >= until_s) return;
        feed.step();
        feed.seek(std::min(
            std::max(feed.moment().time_s, time_s + (until_s - from_s) / most_moments), until_s));
    }
    throw std::runtime_error("interrupted");
}

void follow_live(Feed& feed, double from_s, double until_s, const std::function<void()>& look) {
    log::info(fmt::format("following the world until {:g} s; Ctrl-C plots what there is", until_s));
    const auto run = feed.model();
    for (double next_s = from_s; !interrupted() && !feed.status().finished && feed.model() == run;
         feed.update(wall_time_s(), 0.02)) {
        if (feed.status().lost) {
            log::warn("warning: the world has gone; plotting what there is");
            return;
        }
        const double time_s = feed.moment().time_s;
        if (time_s > until_s) return;
        if (time_s < next_s) continue;
        look();
        next_s = time_s + std::min((until_s - from_s) / most_moments, 1.0);
    }
}

/// Calls `look` at evenly spread moments.
void sample(Feed& feed, const Trace& trace, const std::function<void()>& look) {
    const Feed::Status status = feed.status();
    const double until_s = std::min(trace.until_s, status.end_s);
    if (trace.from_s >= until_s)
        throw InputError({"--from"}, fmt::format("expected a time before {:g} s", until_s));
    if (status.live) {
        follow_live(feed, trace.from_s, until_s, look);
    } else {
        play_through(feed, trace.from_s, until_s, look);
    }
}

Chart chart_paths(Feed& feed, const Trace& trace) {
    const auto scenario = feed.model();
    const std::vector<Species>& species = scenario->settings.conditions().species;
    // A large herd is represented by an evenly spaced sample.
    const std::size_t stride = scenario->animals / most_paths + 1;
    if (stride > 1) log::info(fmt::format("drawing the path of one animal in {}", stride));
    Chart chart{
        .title = scenario->name, .x_label = "east (m)", .y_label = "north (m)", .map = true};
    std::vector<bool> labelled(species.size());
    sample(feed, trace, [&] {
        const Frame& frame = *feed.moment().before;
        for (std::size_t id = chart.lines.size() * stride; id < frame.size(); id += stride) {
            const std::size_t kind = feed.species()[id];
            const bool hunts = species[kind].diet == Diet::meat;
            chart.lines.push_back({.label = labelled[kind] ? "" : species[kind].name,
                                   .colour = kind,
                                   .width = hunts ? 1.6F : 0.7F});
            labelled[kind] = true;
        }
        for (std::size_t id = 0; id < frame.size(); id += stride) {
            if (frame.is_absent(id)) continue;
            chart.lines[id / stride].points.push_back(
                {frame[Frame::Column::x][id] / 1000.0, frame[Frame::Column::y][id] / 1000.0});
        }
    });
    return chart;
}

/// The animal that was asked for, and its group.
std::pair<AnimalId, const Group*> subject_of(const Model& scenario, const Trace& trace) {
    const AnimalId wanted = trace.animal;
    std::vector<std::string_view> thinkers;
    AnimalId first = 0;
    for (const Group& group : scenario.groups) {
        const AnimalId id = wanted == no_animal ? first : wanted;
        const std::string& species = scenario.settings.conditions().species[group.species].name;
        if (id >= first && id < first + group.count && !group.scripted()) {
            if (trace.species.empty() || trace.species == species) return {id, &group};
            intern(thinkers, species);
        }
        first += group.count;
    }
    if (!thinkers.empty()) {
        throw InputError(
            {"--animal " + excerpt(trace.species)},
            "no such species has a brain here: " + expected_one_of(trace.species, thinkers));
    }
    if (wanted == no_animal) throw InputError("no animal here has a brain; try --paths");
    throw InputError(
        {fmt::format("--animal {}", wanted)},
        fmt::format("expected an animal with a brain; there are {} animals, counted from 0",
                    first));
}

double read_signal(const World& world, AnimalId id, const Insight& insight,
                   const std::string& name) {
    const std::vector<brain::Program::Unit>& units = insight.program->units;
    const auto names =
        std::views::transform(units, [](const auto& unit) { return std::string_view(unit.name); });
    if (const auto unit = index_of(names, name)) return insight.signals[*unit];
    if (index_of(body_signals, name)) return world.sense_of(id, name);
    std::vector<std::string_view> known(names.begin(), names.end());
    known.insert(known.end(), body_signals.begin(), body_signals.end());
    throw InputError({excerpt(name)}, "no such signal: " + expected_one_of(name, known));
}

std::vector<Line> lines_for(const brain::Program& program, std::vector<std::string> signals,
                            const std::string& against) {
    const bool any_marked =
        std::ranges::any_of(program.units, [](const auto& unit) { return unit.parameters.plot; });
    if (signals.empty()) {
        for (const auto& unit : program.units) {
            const bool shown = any_marked ? unit.parameters.plot : unit.part != brain::Part::sensor;
            if (shown && unit.name != against) signals.push_back(unit.name);
        }
    }
    std::vector<Line> lines;
    lines.reserve(signals.size());
    for (const std::string& signal : signals)
        lines.push_back({.label = signal, .colour = lines.size()});
    return lines;
}

Chart chart_signals(Feed& feed, const Trace& trace) {
    const auto scenario = feed.model();
    const auto subject = subject_of(*scenario, trace);
    const AnimalId id = subject.first;
    Chart chart{.title = fmt::format(
                    "{}: {} {}", scenario->name,
                    scenario->settings.conditions().species[subject.second->species].name, id),
                .x_label = trace.against.empty() ? "time (s)" : trace.against};
    feed.look_at({Box{}, id});
    sample(feed, trace, [&] {
        const World* const world = feed.detail(std::numeric_limits<double>::infinity());
        const std::optional<Insight> insight =
            world != nullptr ? insight_into(*world, id) : std::nullopt;
        if (!insight) return;
        if (chart.lines.empty())
            chart.lines = lines_for(*insight->program, trace.signals, trace.against);
        const double x = trace.against.empty() ? world->time_s()
                                               : read_signal(*world, id, *insight, trace.against);
        for (Line& line : chart.lines)
            line.points.push_back({x, read_signal(*world, id, *insight, line.label)});
    });
    if (chart.lines.size() == 1) chart.y_label = std::exchange(chart.lines.front().label, "");
    return chart;
}

}  // namespace

Chart chart_of(Feed& feed, const Trace& trace) {
    return trace.paths ? chart_paths(feed, trace) : chart_signals(feed, trace);
}

}  // namespace skittish::lab
