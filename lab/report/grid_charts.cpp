#include "lab/report/grid_charts.hpp"

#include "common/text.hpp"

namespace skittish::lab {
namespace {

void set_bottom_axis(Chart& chart, const Factor& factor) {
    if (!is_numeric(factor)) {
        for (const Factor::Level& level : factor.levels) chart.categories.push_back(level.label);
        if (factor.name == Factor::conditions) chart.x_label.clear();
        return;
    }
    std::vector<double> values;
    values.reserve(factor.levels.size());
    for (const Factor::Level& level : factor.levels)
        values.push_back(parse_number(level.label).value_or(0));
    std::ranges::sort(values);
    // Most of the values would crowd into the first fifth of a linear axis.
    chart.log_x = values.front() > 0 && values.back() > 5 * values[values.size() / 2];
}

Chart chart_of_paths(const RunSeries& run_series) {
    Chart chart{.x_label = "east (m)", .y_label = "north (m)", .map = true};
    std::vector<std::string> kinds;
    for (const RunSeries::Path& path : run_series.paths) {
        const std::size_t known = kinds.size();
        Line line{.colour = intern(kinds, path.kind), .width = 0.8F};
        if (kinds.size() > known) line.label = path.kind;
        for (const auto& [x, y] : path.fixes) line.points.push_back({x, y});
        if (!line.points.empty()) chart.lines.push_back(std::move(line));
    }
    return chart;
}

Chart chart_of_singular_values(const RunSeries& run_series) {
    Chart chart{.x_label = "rank", .y_label = "singular value", .tight = true, .log_y = true};
    Line line;
    for (const double value : run_series.singular_values) {
        if (value > 0) line.points.push_back({static_cast<double>(line.points.size() + 1), value});
    }
    if (line.points.size() <= 100) line.margins.assign(line.points.size(), undefined);
    if (!line.points.empty()) chart.lines.push_back(std::move(line));
    return chart;
}

}  // namespace

Chart chart_of_means(const Experiment& experiment, const ReportFigure& report_figure,
                     const Summaries& summaries) {
    const std::size_t against = report_figure.against.value_or(experiment.natural_axis());
    const Factor& factor = experiment.factors[against];
    Chart chart{.x_label = factor.name,
                .y_label = experiment.measures[report_figure.measure].axis_label(),
                .tight = true};
    set_bottom_axis(chart, factor);
    const bool numeric = chart.categories.empty();

    std::vector<std::size_t> series;  // the first cell of each
    for (const std::size_t cell : report_figure.cells) {
        if (series.size() < most_series) intern(series, experiment.with_level(cell, against, 0));
    }
    for (std::size_t i = 0; i < series.size(); ++i) {
        // Side by side within a category, so that their bars do not hide each other.
        const double shift =
            0.5 * ((static_cast<double>(i) + 0.5) / static_cast<double>(series.size()) - 0.5);
        std::map<double, Estimate> means;
        for (std::size_t level = 0; level < factor.levels.size(); ++level) {
            const std::size_t cell = experiment.with_level(series[i], against, level);
            if (!summaries.contains(cell) || !std::ranges::binary_search(report_figure.cells, cell))
                continue;
            const double x = numeric ? parse_number(factor.levels[level].label).value_or(0)
                                     : static_cast<double>(level) + shift;
            means[x] = summaries.at(cell).means[report_figure.measure];
        }
        Line line{.label = experiment.describe(series[i], series), .colour = i, .joined = numeric};
        for (const auto& [x, estimate] : means) {
            if (estimate.count == 0) continue;
            line.points.push_back({x, estimate.mean});
            line.margins.push_back(estimate.margin);
        }
        if (!line.points.empty()) chart.lines.push_back(std::move(line));
    }
    return chart;
}

std::string caption_of_means(const Chart& chart) {
    std::size_t points = 0;
    std::size_t singles = 0;
    for (const Line& line : chart.lines) {
        points += line.margins.size();
        singles += static_cast<std::size_t>(
            std::ranges::count_if(line.margins, [](double margin) { return std::isnan(margin); }));
    }
    if (points == 0) return "No run has this measure.";
    if (singles == points) return "Each point is a single run, so it has no interval.";
    return std::string("Means over the seeds, with 95% intervals.") +
           (singles > 0 ? " A point from a single run has no interval." : "");
}

std::vector<Chart> panels_of(const Results& results, const ReportFigure& report_figure) {
    std::vector<Chart> panels;
    for (const std::size_t cell : report_figure.cells) {
        const RunSeries run_series = results.run_series(cell);
        Chart panel = report_figure.kind == ReportFigure::Kind::paths
                          ? chart_of_paths(run_series)
                          : chart_of_singular_values(run_series);
        panel.title = results.experiment().describe(cell, report_figure.cells);
        if (!panel.lines.empty()) panels.push_back(std::move(panel));
    }
    return panels;
}

}  // namespace skittish::lab
