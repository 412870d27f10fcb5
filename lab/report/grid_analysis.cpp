#include "lab/report/grid_analysis.hpp"

#include <fmt/core.h>

#include <numeric>
#include <ranges>

#include "lab/report/grid_findings.hpp"

namespace skittish::lab {
namespace {

// What keeps the page small. The tables beside it have everything.
constexpr std::size_t most_cells_plotted = 500;
constexpr std::size_t most_cells_tabled = 100;

}  // namespace

GridAnalysis::GridAnalysis(const Results& results, std::span<const RunCount> counts,
                           std::int64_t model, double risk)
    : results_(&results),
      experiment_(&results.experiment()),
      counts_(counts),
      model_(model),
      comparisons_(usable_comparisons(*experiment_, counts)),
      has_(experiment_->measures.size()) {
    DifferenceTests tests(*experiment_, comparisons_, risk);
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
        CellSummary summary = summarise(results, comparisons_, cell, model);
        tests.add(cell, summary);
        for (std::size_t measure = 0; measure < has_.size(); ++measure)
            has_[measure] = has_[measure] || std::abs(summary.means[measure].mean) > 0;
        if (cell < most_cells_plotted) summaries_.emplace(cell, std::move(summary));
    }
    findings_ = tests.findings();
    threshold_ = tests.threshold();
}

void GridAnalysis::explain_tables(Html& html) const {
    const bool repeated = std::ranges::any_of(
        counts_, [](const RunCount& count) { return count.runs > count.failures + 1; });
    std::string text =
        repeated ? "Each is a mean ± half its 95% confidence interval (Student's t). A value from "
                   "a single run has no interval."
                 : "Each is the value of a single run.";
    if (!comparisons_.empty()) {
        text +=
            " “Minus” marks paired differences: each run minus the run with the same seed and the "
            "setting named. “Pairs” counts the seeds for which both runs have the measure.";
        if (repeated) text += " A difference is bold if it is clear.";
    }
    html.note(text);
    if (counts_.size() > most_cells_tabled) {
        html.note(fmt::format("The tables have the first {} combinations, and summary.csv has all.",
                              most_cells_tabled));
    }
}

void GridAnalysis::write_measure(std::size_t measure, Html& html, Plotter& plotter) const {
    if (!experiment_->factors.empty()) {
        ReportFigure all{.cells = std::vector<std::size_t>(counts_.size()), .measure = measure};
        std::iota(all.cells.begin(), all.cells.end(), 0);
        plot_means(all, summaries_, plotter);
    }
    write_table(measure, html);
}

void GridAnalysis::write_plot(const ReportFigure& figure, Html& /*html*/, Plotter& plotter) const {
    Summaries chosen;
    for (const std::size_t cell : figure.cells | std::views::take(most_cells_plotted))
        chosen.emplace(cell, summarise(*results_, {}, cell, model_));
    plot_means(figure, chosen, plotter);
}

void GridAnalysis::plot_means(const ReportFigure& figure, const Summaries& summaries,
                              Plotter& plotter) const {
    const Chart chart = chart_of_means(*experiment_, figure, summaries);
    std::string caption = caption_of_means(chart);
    const Factor& axis = experiment_->factors[figure.against.value_or(experiment_->natural_axis())];
    if (figure.cells.size() > std::min(most_series * axis.levels.size(), summaries.size()))
        caption += " There are too many combinations for one plot, so it shows the first ones.";
    plotter.plot(chart, caption);
}

void GridAnalysis::write_table(std::size_t measure, Html& html) const {
    using enum HtmlTable::Column::Role;
    std::vector<HtmlTable::Column> columns;
    columns.reserve(experiment_->factors.size() + 2 * (1 + comparisons_.size()));
    for (const Factor& factor : experiment_->factors) columns.push_back({factor.name, label});
    columns.insert(columns.end(), {{"mean", value}, {"runs", count}});
    for (const auto& [factor, baseline, named] : comparisons_) {
        const std::string minus =
            "minus “" + level_name(experiment_->factors[factor], baseline) + "”";
        columns.insert(columns.end(), {{minus, value}, {"pairs", count}});
    }

    HtmlTable table(html, std::move(columns));
    for (const auto& [cell, summary] : summaries_ | std::views::take(most_cells_tabled)) {
        for (std::size_t factor = 0; factor < experiment_->factors.size(); ++factor)
            table.cell().text(experiment_->label_of(cell, factor));
        const Estimate& own = summary.means[measure];
        table.estimate(own.mean, own.margin);
        table.cell().text(std::to_string(own.count));
        if (const std::size_t failures = counts_[cell].failures; failures > 0)
            html.element(R"(span class="failed")", fmt::format(" ({} failed)", failures));
        for (std::size_t i = 0; i < comparisons_.size(); ++i)
            write_difference(cell, comparisons_[i], summary.differences[i][measure], table);
    }
    table.finish();
}

/// A difference, and beside it the number of pairs that it is made from.
void GridAnalysis::write_difference(std::size_t cell, const Comparison& comparison,
                                    const Estimate& difference, HtmlTable& table) const {
    const std::size_t base = experiment_->with_level(cell, comparison.factor, comparison.baseline);
    if (counts_[base].all_failed()) {
        table.cell("failed", 2).text("baseline failed");
    } else if (base == cell) {
        table.cell("note", 2).text("baseline");
    } else {
        table.change(difference.mean, difference.margin, paired_p(difference) <= threshold_);
        table.cell().text(std::to_string(difference.count));
    }
}

}  // namespace skittish::lab
