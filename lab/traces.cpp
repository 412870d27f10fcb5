#include "lab/traces.hpp"

#include <fmt/core.h>

#include <map>
#include <ranges>
#include <utility>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "lab/measures/moments.hpp"
#include "world/insight.hpp"
#include "world/modules/generations/genes.hpp"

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
    const std::size_t stride = feed.status().ids / most_paths + 1;
    if (stride > 1) log::info(fmt::format("drawing the path of one animal in {}", stride));
    Chart chart{
        .title = scenario->name, .x_label = "east (m)", .y_label = "north (m)", .map = true};
    std::vector<bool> labelled(species.size());
    std::map<AnimalId, std::size_t> line_of;
    sample(feed, trace, [&] {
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

bool is_living(const Frame& frame, std::size_t row) {
    return frame[Frame::Column::action][row] != static_cast<std::int32_t>(Action::dead);
}

Chart chart_populations(Feed& feed, const Trace& trace) {
    const auto scenario = feed.model();
    Chart chart{.title = scenario->name, .x_label = "time (s)", .y_label = "animals alive"};
    for (const Species& species : scenario->settings.conditions().species)
        chart.lines.push_back({.label = species.name, .colour = chart.lines.size()});
    sample(feed, trace, [&] {
        const Frame& frame = *feed.moment().before;
        for (Line& line : chart.lines)
            line.points.push_back({frame.tick / scenario->tick_rate_hz, 0});
        for (std::size_t row = 0; row < frame.size(); ++row) {
            if (is_living(frame, row))
                ++chart.lines[static_cast<std::size_t>(frame[Frame::Column::kind][row])]
                      .points.back()
                      .y;
        }
    });
    std::erase_if(chart.lines, [](const Line& line) {
        return std::ranges::all_of(line.points, [](Line::Point point) { return point.y == 0; });
    });
    return chart;
}

/// One gene of one species, among the living.
struct GeneHistory {
    const Species* species;
    std::size_t number;
    std::vector<std::pair<double, Spread>> spreads;

    [[nodiscard]] const Gene& gene() const { return genes_of(*species)[number]; }
    void add(const Frame& frame, double time_s) {
        Moments moments;
        for (std::size_t row = 0; row < frame.size(); ++row) {
            if (frame[Frame::Column::kind][row] == species->number && is_living(frame, row) &&
                static_cast<Sex>(frame[Frame::Column::sex][row]) != Sex::unknown)
                moments.add(frame.gene(number, row));
        }
        if (!std::isnan(moments.spread().mean)) spreads.emplace_back(time_s, moments.spread());
    }
};

std::vector<GeneHistory> follow_genes(Feed& feed, const Model& scenario, const Trace& trace) {
    std::vector<GeneHistory> histories;
    std::vector<std::string_view> known;
    for (const std::uint8_t kind : scenario.breeding_species()) {
        const Species& species = scenario.settings.conditions().species[kind];
        for (std::size_t number = 0; number < genes_of(species).size(); ++number) {
            const std::string& name = genes_of(species)[number].name;
            intern(known, name);
            if (trace.genes || name == trace.gene) histories.push_back({&species, number});
        }
    }
    if (known.empty()) throw InputError({scenario.name}, "no species here has a <gene>");
    if (histories.empty())
        throw InputError({"--gene " + excerpt(trace.gene)}, expected_one_of(trace.gene, known));
    sample(feed, trace, [&] {
        const Frame& frame = *feed.moment().before;
        for (GeneHistory& history : histories)
            history.add(frame, frame.tick / scenario.tick_rate_hz);
    });
    return histories;
}

/// Genes have units of their own, so each is measured in the spread that its file gives it.
Chart chart_genes(Feed& feed, const Trace& trace) {
    const auto scenario = feed.model();
    Chart chart{
        .title = scenario->name, .x_label = "time (s)", .y_label = "change in the mean (spreads)"};
    for (const GeneHistory& history : follow_genes(feed, *scenario, trace)) {
        Line& line = chart.lines.emplace_back(
            Line{.label = history.species->name + ' ' + history.gene().name,
                 .colour = chart.lines.size()});
        const double unit = history.gene().spread > 0 ? history.gene().spread : 1;
        for (const auto& [time_s, spread] : history.spreads)
            line.points.push_back(
                {time_s, (spread.mean - history.spreads.front().second.mean) / unit});
    }
    return chart;
}

Chart chart_gene(Feed& feed, const Trace& trace) {
    const auto scenario = feed.model();
    Chart chart{.title = scenario->name,
                .x_label = "time (s)",
                .y_label = trace.gene + " (mean ± SD)",
                .tight = true};
    for (std::size_t colour = 0;
         const GeneHistory& history : follow_genes(feed, *scenario, trace)) {
        for (const double side : {0, -1, 1}) {
            Line& line =
                chart.lines.emplace_back(Line{.label = side == 0 ? history.species->name : "",
                                              .colour = colour,
                                              .width = side == 0 ? 2 : 0.6F});
            for (const auto& [time_s, spread] : history.spreads)
                line.points.push_back(
                    {time_s, spread.mean + (std::isnan(spread.sd) ? 0 : side * spread.sd)});
        }
        ++colour;
    }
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
