#include "lab/population_charts.hpp"

#include "common/text.hpp"
#include "lab/measures/moments.hpp"
#include "lab/sampling.hpp"
#include "world/modules/generations/genes.hpp"

namespace skittish::lab {
namespace {

bool is_living(const Frame& frame, std::size_t row) {
    return frame[Frame::Column::action][row] != static_cast<std::int32_t>(Action::dead);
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
    sample_feed(feed, trace, [&] {
        const Frame& frame = *feed.moment().before;
        for (GeneHistory& history : histories)
            history.add(frame, frame.tick / scenario.tick_rate_hz);
    });
    return histories;
}

}  // namespace

Chart chart_populations(Feed& feed, const Trace& trace) {
    const auto scenario = feed.model();
    Chart chart{.title = scenario->name, .x_label = "time (s)", .y_label = "animals alive"};
    for (const Species& species : scenario->settings.conditions().species)
        chart.lines.push_back({.label = species.name, .colour = chart.lines.size()});
    sample_feed(feed, trace, [&] {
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
    // Hunters are often so much fewer than their prey that they would lie along the axis.
    constexpr double widest_linear_ratio = 5;
    std::vector<double> peaks;
    peaks.reserve(chart.lines.size());
    for (const Line& line : chart.lines)
        peaks.push_back(std::ranges::max(line.points, {}, &Line::Point::y).y);
    chart.log_y = chart.tight =
        !peaks.empty() && std::ranges::max(peaks) > widest_linear_ratio * std::ranges::min(peaks);
    return chart;
}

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

}  // namespace skittish::lab
