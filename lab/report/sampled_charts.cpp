#include "lab/report/sampled_charts.hpp"

#include <ranges>

#include "lab/report/estimate.hpp"

namespace skittish::lab {
namespace {

/// A design's first points are themselves spread over every range.
constexpr std::size_t most_dots = 512;

/// Cuts a factor's range into equal parts, and gives the mean of the points in each. x is the
/// place in the range.
Line main_effect(std::span<const Response> points, std::size_t factor) {
    const std::size_t count = std::clamp<std::size_t>(points.size() / 8, 2, 8);
    struct Part {
        Moments places;
        std::vector<double> means;
    };
    std::vector<Part> parts(count);
    for (const Response& point : points) {
        const double place = point.places[factor];
        Part& part = parts[std::min(static_cast<std::size_t>(place * static_cast<double>(count)),
                                    count - 1)];
        part.places.add(place);
        part.means.push_back(point.mean());
    }
    Line line;
    for (const auto& [places, means] : parts) {
        if (means.empty()) continue;
        const Estimate estimate = estimate_of(means);
        line.points.push_back({places.spread().mean, estimate.mean});
        line.margins.push_back(estimate.margin);
    }
    return line;
}

/// The points as they would be with every other value in the middle of its range, as far as the
/// trends can tell. A strong value would otherwise put bumps in the lines of the weak ones.
std::vector<Response> without_other_trends(std::span<const Response> points,
                                           std::span<const Trend> trends, std::size_t factor) {
    std::vector<Response> adjusted;
    for (const Response& point : points) {
        double mean = point.mean();
        for (std::size_t other = 0; other < trends.size(); ++other) {
            if (other != factor && !std::isnan(trends[other].change))
                mean -= trends[other].change * (point.places[other] - 0.5);
        }
        adjusted.push_back({point.places, {mean}});
    }
    return adjusted;
}

}  // namespace

Chart chart_of_main_effects(const Experiment& experiment, std::size_t measure,
                            std::span<const Response> points, std::span<const Trend> trends,
                            std::span<const std::size_t> factors) {
    Chart chart{.x_label = "place in the range, from low (0) to high (1)",
                .y_label = experiment.measures[measure].axis_label(),
                .tight = true};
    if (points.empty()) return chart;
    for (const std::size_t factor : factors) {
        Line line = main_effect(without_other_trends(points, trends, factor), factor);
        line.label = experiment.factors[factor].name;
        line.colour = chart.lines.size();
        // The bars of several lines would hide each other. The table has the intervals.
        line.margins.clear();
        chart.lines.push_back(std::move(line));
    }
    return chart;
}

Chart chart_of_indices(const Experiment& experiment, const Sensitivity& sensitivity,
                       std::span<const std::size_t> factors) {
    Chart chart{.y_label = "share of the variance"};
    if (std::isnan(sensitivity.indices.front().total.share)) return chart;
    chart.lines = {{.label = "first order", .colour = 0, .joined = false},
                   {.label = "total", .colour = 1, .joined = false}};
    const auto mark = [&chart](std::size_t line, double shift, SobolIndices::Index index) {
        chart.lines[line].points.push_back(
            {static_cast<double>(chart.categories.size()) + shift, index.share});
        chart.lines[line].margins.push_back(index.margin);
    };
    for (const std::size_t factor : factors) {
        mark(0, -0.12, sensitivity.indices[factor].first_order);
        mark(1, 0.12, sensitivity.indices[factor].total);
        chart.categories.push_back(experiment.factors[factor].name);
    }
    return chart;
}

Chart scatter_chart(const Experiment& experiment, std::size_t measure,
                    std::span<const Response> points, std::size_t factor) {
    Chart chart{.x_label = experiment.factors[factor].name,
                .y_label = experiment.measures[measure].axis_label(),
                .tight = true};
    if (points.empty()) return chart;
    constexpr std::size_t light_blue = 5;
    constexpr std::size_t black = 6;
    Line dots{.colour = light_blue, .joined = false};
    for (const Response& point : points | std::views::take(most_dots))
        dots.points.push_back({point.places[factor], point.mean()});
    chart.lines = {std::move(dots), main_effect(points, factor)};
    chart.lines.back().colour = black;
    const Factor::Range& range = experiment.factors[factor].range;
    for (Line& line : chart.lines) {
        for (Line::Point& point : line.points) point.x = std::lerp(range.low, range.high, point.x);
    }
    return chart;
}

}  // namespace skittish::lab
