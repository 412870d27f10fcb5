#include "lab/traces.hpp"

#include <fmt/core.h>

#include <map>
#include <ranges>
#include <utility>

#include "common/os/log.hpp"
#include "common/text.hpp"
#include "lab/population_charts.hpp"
#include "lab/sampling.hpp"
#include "world/insight.hpp"

namespace skittish::lab {
namespace {

constexpr std::size_t most_paths = 500;
constexpr auto body_signals = std::to_array<std::string_view>({"speed", "x", "y", "z"});

Chart chart_paths(Feed& feed, const Trace& trace) {
    const auto scenario = feed.model();
    const std::vector<Species>& species = scenario->settings.conditions().species;
    // A large herd is represented by an evenly spaced sample.
    const std::size_t stride = feed.status().ids / most_paths + 1;
    if (stride > 1) log::info(fmt::format("drawing the path of one animal in {}", stride));
    Chart chart{
        .title = scenario->name, .x_label = "east (m)", .y_label = "north (m)", .map = true};
    std::vector<bool> labelled(species.size());
    std::map<AnimalId, std::size_t> line_of;
    sample_feed(feed, trace, [&] {
        const Frame& frame = *feed.moment().before;
        for (std::size_t row = 0; row < frame.size(); ++row) {
            if (frame.ids[row] % stride != 0) continue;
            const auto [line, is_new] = line_of.emplace(frame.ids[row], chart.lines.size());
            if (const auto kind = static_cast<std::size_t>(frame[Frame::Column::kind][row]);
                is_new) {
                chart.lines.push_back({.label = labelled[kind] ? "" : species[kind].name,
                                       .colour = kind,
                                       .width = species[kind].diet == Diet::meat ? 1.6F : 0.7F});
                labelled[kind] = true;
            }
            chart.lines[line->second].points.push_back(
                {frame[Frame::Column::x][row] / 1000.0, frame[Frame::Column::y][row] / 1000.0});
        }
    });
    return chart;
}

/// The animal that was asked for, and what to call it.
std::pair<AnimalId, std::string> subject_of(const Feed& feed, const Trace& trace) {
    const Model& scenario = *feed.model();
    const AnimalId wanted = trace.animal;
    const AnimalId ids = scenario.has_births ? feed.status().ids : scenario.animals;
    if (wanted >= scenario.animals && wanted < ids) return {wanted, "animal"};
    std::vector<std::string_view> thinkers;
    AnimalId first = 0;
    for (const Group& group : scenario.groups) {
        const AnimalId id = wanted == no_animal ? first : wanted;
        const std::string& species = scenario.settings.conditions().species[group.species].name;
        if (id >= first && id < first + group.count && !group.scripted()) {
            if (trace.species.empty() || trace.species == species) return {id, species};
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
        fmt::format("expected an animal with a brain; there are {} animals, counted from 0", ids));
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
    const auto subject = subject_of(feed, trace);
    const AnimalId id = subject.first;
    Chart chart{.title = fmt::format("{}: {} {}", scenario->name, subject.second, id),
                .x_label = trace.against.empty() ? "time (s)" : trace.against};
    feed.look_at({Box{}, id});
    sample_feed(feed, trace, [&] {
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
    if (trace.paths) return chart_paths(feed, trace);
    if (trace.genes) return chart_genes(feed, trace);
    if (!trace.gene.empty()) return chart_gene(feed, trace);
    const bool names_nothing = trace.animal == no_animal && trace.species.empty() &&
                               trace.signals.empty() && trace.against.empty();
    return trace.populations || (names_nothing && feed.model()->has_births)
               ? chart_populations(feed, trace)
               : chart_signals(feed, trace);
}

}  // namespace skittish::lab
