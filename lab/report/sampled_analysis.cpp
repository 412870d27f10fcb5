#include "lab/report/sampled_analysis.hpp"

#include <fmt/core.h>

#include <numeric>

#include "common/text.hpp"
#include "lab/report/holm.hpp"
#include "lab/report/html_table.hpp"
#include "lab/report/rounding.hpp"
#include "lab/report/sampled_charts.hpp"

namespace skittish::lab {
namespace {

std::string why_no_tests(std::span<const Sensitivity> sensitivities) {
    bool has_a_trend = false;
    for (const Sensitivity& sensitivity : sensitivities) {
        for (const Trend& trend : sensitivity.trends) {
            if (std::abs(trend.change) > 0) {
                return "It takes at least two seeds to tell what the values do from what is "
                       "peculiar to one seed. The tables below are of that seed alone.";
            }
            has_a_trend = has_a_trend || trend.change == 0;
        }
    }
    return has_a_trend ? "No measure changes at all with these values."
                       : "Too few samples have a result to show a trend.";
}

}  // namespace

SampledAnalysis::SampledAnalysis(const Results& results, std::span<const Sensitivity> sensitivities,
                                 std::int64_t model, double risk)
    : results_(&results),
      experiment_(&results.experiment()),
      sensitivities_(sensitivities),
      model_(model) {
    Holm holm(risk);
    for (const Sensitivity& sensitivity : sensitivities) {
        for (const Trend& trend : sensitivity.trends) holm.add(trend.p);
    }
    threshold_ = holm.threshold();
    findings_.tests = holm.tests();
    findings_.if_no_tests = why_no_tests(sensitivities);
    for (std::size_t measure = 0; measure < sensitivities.size(); ++measure) {
        Findings::OfMeasure found{.remark = remark_on(measure)};
        for (std::size_t factor = 0; factor < experiment_->factors.size(); ++factor) {
            if (const Trend& trend = sensitivities[measure].trends[factor]; trend.p <= threshold_)
                found.sentences.push_back({std::abs(trend.change), sentence_for(measure, factor)});
        }
        findings_.by_measure.push_back(std::move(found));
    }
}

std::string SampledAnalysis::sentence_for(std::size_t measure, std::size_t factor) const {
    const MeasureDefinition& definition = experiment_->measures[measure];
    const Factor& varied = experiment_->factors[factor];
    const Sensitivity& sensitivity = sensitivities_[measure];
    const Trend& trend = sensitivity.trends[factor];
    std::string text =
        fmt::format("{} {} by {} as {} goes from {} to {}{}.", definition.subject,
                    trend.change > 0 ? "rises" : "falls",
                    size_text(trend.change, trend.margin, definition.unit), varied.name,
                    value_text(varied.range.low), value_text(varied.range.high),
                    consequence_of(definition, trend.change));
    if (!is_sobol() || std::isnan(sensitivity.indices[factor].total.share)) return text;
    const auto [total, margin] = sensitivity.indices[factor].total;
    return text + fmt::format(" This value's total index is {}.", size_text(total, margin, {}));
}

std::string SampledAnalysis::remark_on(std::size_t measure) const {
    const Sensitivity& sensitivity = sensitivities_[measure];
    if (sensitivity.samples == 0) return "";
    const Rounding rounded(sensitivity.spread.mean, sensitivity.spread.sd);
    std::string text =
        fmt::format("Its mean over the ranges is {}.",
                    rounded(sensitivity.spread.mean, experiment_->measures[measure].unit));
    if (!std::isnan(sensitivity.seed_share)) {
        const double percent = std::round(100 * sensitivity.seed_share);
        text += fmt::format(
            " The seed explains {:.0f}% of its variance among runs, and the values {:.0f}%.",
            percent, 100 - percent);
    }
    if (sensitivity.samples < experiment_->design.samples) {
        text +=
            fmt::format(" Only {} of the {} samples have this measure.",
                        with_commas(sensitivity.samples), with_commas(experiment_->design.samples));
    }
    return text;
}

bool SampledAnalysis::has(std::size_t measure) const {
    const Spread& spread = sensitivities_[measure].spread;
    return std::abs(spread.mean) > 0 || spread.sd > 0 || findings_.changes(measure);
}

void SampledAnalysis::explain_tables(Html& html) const {
    html.note(
        "“Change” is how much the measure changes from the low end of a value's range to the "
        "high, along the straight line that fits best. It is bold if it is clear. A value that "
        "first raises a measure and then lowers it can matter and yet have no clear change, so "
        "look at the plots too. Each ± is half of a 95% interval, by bootstrap.");
    if (!is_sobol()) return;
    html.note(
        "Sobol's indices are shares of the variance of the measure's mean over the seeds. “First "
        "order” is what a value explains by itself, and “total” adds what it does together with "
        "the others. “Noise” is the part of that total which is the seeds' luck, and which more "
        "seeds would average away. An estimate can stray below 0 or above 1.");
}

/// All of them, in the file's order, or else those with the largest changes.
std::vector<std::size_t> SampledAnalysis::factors_to_plot(std::size_t measure) const {
    std::vector<std::size_t> factors(experiment_->factors.size());
    std::iota(factors.begin(), factors.end(), 0);
    if (factors.size() <= most_series) return factors;
    std::ranges::stable_sort(factors, std::greater{}, [&](std::size_t factor) {
        return std::fmax(std::abs(sensitivities_[measure].trends[factor].change), 0);
    });
    factors.resize(most_series);
    return factors;
}

void SampledAnalysis::write_measure(std::size_t measure, Html& html, Plotter& plotter) const {
    const std::vector<Response> points = independent_points(samples_in(*results_, measure, model_));
    const std::vector<std::size_t> factors = factors_to_plot(measure);
    const std::string selection =
        factors.size() < experiment_->factors.size()
            ? fmt::format(" It shows the {} values with the largest changes.", factors.size())
            : "";
    plotter.plot(chart_of_main_effects(*experiment_, measure, points,
                                       sensitivities_[measure].trends, factors),
                 "The mean in each part of a value's range, with the other values' trends taken "
                 "out. Small bumps are chance." +
                     selection);
    if (is_sobol()) {
        const Chart chart = chart_of_indices(*experiment_, sensitivities_[measure], factors);
        if (!chart.lines.empty())
            plotter.plot(chart, "Sobol's indices, with 95% intervals." + selection);
    }
    write_table(sensitivities_[measure], html);
}

void SampledAnalysis::write_table(const Sensitivity& sensitivity, Html& html) const {
    using enum HtmlTable::Column::Role;
    const bool has_noise = is_sobol() && experiment_->seeds > 1;
    std::vector<HtmlTable::Column> columns{{"path", label}, {"range", label}, {"change", value}};
    if (is_sobol()) columns.insert(columns.end(), {{"first order", value}, {"total", value}});
    if (has_noise) columns.push_back({"noise", value});

    HtmlTable table(html, std::move(columns));
    for (std::size_t i = 0; i < experiment_->factors.size(); ++i) {
        const Factor& factor = experiment_->factors[i];
        table.cell().text(factor.name);
        table.cell().text(value_text(factor.range.low) + " to " + value_text(factor.range.high));
        const Trend& trend = sensitivity.trends[i];
        table.change(trend.change, trend.margin, trend.p <= threshold_);
        if (!is_sobol()) continue;
        const auto& [first_order, total, noise] = sensitivity.indices[i];
        table.estimate(first_order.share, first_order.margin);
        table.estimate(total.share, total.margin);
        if (has_noise)
            table.cell().text(std::isnan(noise) ? "" : Rounding(total.share, total.margin)(noise));
    }
    table.finish();
}

void SampledAnalysis::write_plot(const ReportFigure& figure, Html& html, Plotter& plotter) const {
    const std::vector<Response> points =
        independent_points(samples_in(*results_, figure.measure, model_));
    if (points.empty()) {
        html.note("No run has this measure.");
        return;
    }
    html.markup(R"(<div class="panels">)");
    for (const std::size_t factor :
         figure.against ? std::vector{*figure.against} : factors_to_plot(figure.measure))
        plotter.pictures({scatter_chart(*experiment_, figure.measure, points, factor)}, {380, 300});
    html.markup("</div>").note(
        "Each dot is one combination's mean over the seeds. The line joins the means of equal "
        "parts of the range, with their 95% intervals.");
}

}  // namespace skittish::lab
