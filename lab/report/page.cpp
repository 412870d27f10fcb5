#include <fmt/format.h>

#include <numeric>
#include <ranges>

#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "lab/report/charts.hpp"
#include "lab/report/html.hpp"
#include "lab/report/report.hpp"

namespace skittish::lab {
namespace {

// What keeps the page small. The tables beside it have everything.
constexpr std::size_t most_cells_plotted = 500;
constexpr std::size_t most_cells_tabled = 100;
constexpr std::size_t most_runs_listed = 1'000;
constexpr std::size_t most_levels_listed = 100;

/// Rounds a mean to the second significant digit of its margin, or to four significant digits.
int decimals_for(const Estimate& estimate) {
    const bool has_margin = estimate.margin > 1e-9 * std::abs(estimate.mean);
    if (!has_margin && estimate.mean == std::round(estimate.mean)) return 0;
    const double last_digit = has_margin ? estimate.margin / 10 : std::abs(estimate.mean) / 1'000;
    return std::clamp(-static_cast<int>(std::floor(std::log10(last_digit))), 0, 6);
}

class ReportPage {
  public:
    explicit ReportPage(const Results& results)
        : results_(&results),
          experiment_(&results.experiment()),
          html_(experiment_->name),
          counts_(count_runs(results)),
          comparisons_(usable_comparisons(*experiment_, counts_)),
          models_(results.models()) {
        for (const RunCount& count : counts_) {
            runs_ += count.runs;
            failures_ += count.failures;
        }
        reports_an_interrupt_ = interrupted() && runs_ < experiment_->runs();
    }

    std::string write() {
        introduction();
        if (!experiment_->report_figures.empty()) html_.element(R"(h2 id="figures")", "Figures");
        for (const ReportFigure& report_figure : experiment_->report_figures) figure(report_figure);
        measures();
        design();
        runs();
        stop_if_interrupted();
        if (!plot_trouble_.empty()) log::warn("the report lacks its plots: " + plot_trouble_);
        return html_.finish();
    }

    [[nodiscard]] bool gnuplot_failed() const { return gnuplot_failed_; }

  private:
    /// The interrupt that cut a sweep short does not stop its report, unless it stops gnuplot too.
    void stop_if_interrupted() const {
        if (interrupted() && (!reports_an_interrupt_ || gnuplot_failed_)) {
            throw std::runtime_error("interrupted, so " + results_->path("report.html") +
                                     " was not written. The runs are kept, and the same command "
                                     "writes it");
        }
    }

    void note(const std::string& text) { html_.element(R"(p class="note")", text); }
    void warning(const std::string& text) { html_.element(R"(p class="warning")", text); }

    [[nodiscard]] std::string baseline_name(const Comparison& comparison) const {
        const Factor& factor = experiment_->factors[comparison.factor];
        return (factor.name == Factor::conditions ? "" : factor.name + "=") +
               factor.levels[comparison.baseline].label;
    }

    void introduction() {
        const Experiment& experiment = *experiment_;
        const std::string written_by = results_->maker().first;
        html_.element("h1", experiment.name);
        if (!experiment.about.empty()) html_.element("p", experiment.about);
        note(
            fmt::format("Scenario: {}. Combinations: {}. Seeds: {} to {}. Runs: {}. Skittish {}, "
                        "model version {}.",
                        experiment.scenario, with_commas(experiment.cells.size()),
                        experiment.first_seed, experiment.first_seed + experiment.seeds - 1,
                        with_commas(experiment.runs()), written_by, fmt::join(models_, " and ")));
        if (models_.size() > 1) {
            warning(fmt::format(
                "Versions {} of the model each made some of these runs. Every mean and difference "
                "is of one version's runs alone. To repeat a run takes the version that made it.",
                fmt::join(models_, " and ")));
        } else if (models_.front() != model_version) {
            warning(
                fmt::format("These runs are of model version {}. To repeat one takes Skittish "
                            "{}, since this report was written by one with model version {}.",
                            models_.front(), written_by, model_version));
        }
        if (const auto name = results_->changed_file())
            warning(*name + " has changed since these runs. results.sqlite has it as it was.");
        if (runs_ < experiment.runs()) {
            warning(fmt::format(
                "The sweep was interrupted, with {} of its runs done. Start it again to finish.",
                with_commas(runs_)));
        }
        if (failures_ > 0)
            warning(fmt::format(
                "Failed runs: {}. They are left out of the means, and listed first under Runs.",
                with_commas(failures_)));
        for (std::size_t i = 0; i < comparisons_.size(); ++i) {
            const Comparison& asked = experiment.comparisons[i];
            if (comparisons_[i].baseline == asked.baseline) continue;
            warning(fmt::format("Every run of “{}” failed, so the baseline is “{}” in its place.",
                                baseline_name(asked), baseline_name(comparisons_[i])));
        }
        html_.markup("<nav>");
        if (!experiment.report_figures.empty()) html_.element(R"(a href="#figures")", "Figures");
        html_.markup(
            R"(<a href="#measures">Measures</a> <a href="#design">Design</a> <a href="#runs">Runs</a></nav>)");
    }

    /// Results are worth having without their plots, so trouble with gnuplot is only noted.
    void pictures(const std::vector<Chart>& charts, bool png, std::size_t width,
                  std::size_t height) {
        try {
            if (plot_trouble_.empty()) {
                const auto drawn = draw_apart(charts, png ? ".png" : ".svg", width, height);
                if (drawn.empty())
                    plot_trouble_ = "gnuplot is not on the PATH (apt install gnuplot-nox)";
                for (std::size_t i = 0; i < drawn.size(); ++i) {
                    html_.picture(
                        png ? "image/png" : "image/svg+xml", drawn[i],
                        trimmed(
                            charts[i].title + " " + charts[i].y_label +
                            (charts[i].x_label.empty() ? "" : " against " + charts[i].x_label)));
                }
            }
        } catch (const std::runtime_error& error) {
            plot_trouble_ = error.what();
            gnuplot_failed_ = true;
        }
        stop_if_interrupted();
        if (!plot_trouble_.empty()) note("No plot: " + plot_trouble_ + ".");
    }

    void plot_means(const ReportFigure& report_figure, const Summaries& summaries) {
        const Chart chart = chart_of_means(*experiment_, report_figure, summaries);
        html_.markup(R"(<div class="plot">)");
        if (!chart.lines.empty()) {
            // Slanted names take room from the plot.
            const std::size_t height = chart.categories.empty() ? 340 : 380;
            pictures({chart}, false, 460, height + 14 * chart.lines.size());
        }
        if (plot_trouble_.empty() || chart.lines.empty()) note(caption_of_means(chart));
        const std::size_t levels = experiment_->factors[report_figure.against].levels.size();
        if (report_figure.cells.size() > std::min(most_series * levels, summaries.size()))
            note("There are too many combinations for one plot, so it shows the first ones.");
        html_.markup("</div>");
    }

    /// Names the combinations that a figure lacks because their runs failed.
    void name_failures(const ReportFigure& report_figure) {
        constexpr std::size_t most_named = 10;
        std::string names;
        std::size_t count = 0;
        for (const std::size_t cell : report_figure.cells) {
            if (counts_[cell].all_failed() && ++count <= most_named)
                names += (count > 1 ? "; " : "") + experiment_->describe(cell, report_figure.cells);
        }
        if (count > most_named) names += fmt::format("; and {} more", count - most_named);
        if (!names.empty()) warning("Not shown, since every run failed: " + names + ".");
    }

    void name_model(std::int64_t model) {
        if (models_.size() > 1) html_.element("h3", fmt::format("Model version {}", model));
    }

    void figure(const ReportFigure& report_figure) {
        html_.markup("<figure>").element("figcaption", report_figure.title);
        if (report_figure.kind == ReportFigure::Kind::means) {
            for (const std::int64_t model : models_) {
                name_model(model);
                Summaries chosen;
                for (const std::size_t cell :
                     report_figure.cells | std::views::take(most_cells_plotted))
                    chosen.emplace(cell, summarise(*results_, {}, cell, model));
                plot_means(report_figure, chosen);
            }
        } else if (const std::vector<Chart> panels = panels_of(*results_, report_figure);
                   panels.empty()) {
            note("No run has anything to show here.");
        } else {
            const bool paths = report_figure.kind == ReportFigure::Kind::paths;
            html_.markup(R"(<div class="panels">)");
            pictures(panels, paths, paths ? 480 : 380, paths ? 520 : 290);
            html_.markup("</div>");
            note(fmt::format(
                "Seed {}.{}", experiment_->first_seed,
                paths ? " A dot marks where each path ends. At most 40 animals of a kind are drawn."
                      : ""));
        }
        name_failures(report_figure);
        html_.markup("</figure>\n");
    }

    void open_table(std::string_view first_heading) {
        html_.markup(R"(<div class="scroll"><table><tr>)");
        if (!first_heading.empty()) html_.element("th", first_heading);
        for (const Factor& factor : experiment_->factors) html_.element("th", factor.name);
    }

    void level_cells(std::size_t cell) {
        for (std::size_t factor = 0; factor < experiment_->factors.size(); ++factor)
            html_.element(R"(td class="label")", experiment_->label_of(cell, factor));
    }

    void estimate_cell(const Estimate& estimate, bool is_difference) {
        html_.markup(is_difference && estimate.excludes_zero() ? R"(<td class="number clear">)"
                                                               : R"(<td class="number">)");
        if (estimate.count > 0) {
            const int decimals = decimals_for(estimate);
            html_.text(fmt::format("{}{:.{}f}", is_difference && estimate.mean > 0 ? "+" : "",
                                   estimate.mean, decimals));
            if (estimate.count > 1)
                html_.element(R"(span class="margin")",
                              fmt::format(" ± {:.{}f}", estimate.margin, decimals));
        }
        html_.markup("</td>");
    }

    /// A difference, and beside it the number of pairs that it is made from.
    void difference_cells(std::size_t cell, const Comparison& comparison,
                          const Estimate& difference) {
        const std::size_t base =
            experiment_->with_level(cell, comparison.factor, comparison.baseline);
        if (counts_[base].all_failed()) {
            html_.element(R"(td class="number failed" colspan="2")", "baseline failed");
        } else if (base == cell) {
            html_.element(R"(td class="number note" colspan="2")", "baseline");
        } else {
            estimate_cell(difference, true);
            html_.element(R"(td class="number")", std::to_string(difference.count));
        }
    }

    void table_of_means(std::size_t measure) {
        open_table("");
        html_.markup(R"(<th class="number">mean</th><th class="number">runs</th>)");
        for (const Comparison& comparison : comparisons_) {
            html_.element(R"(th class="number label")", "minus “" + baseline_name(comparison) + "”")
                .markup(R"(<th class="number">pairs</th>)");
        }
        html_.markup("</tr>");
        for (const auto& [cell, summary] : summaries_ | std::views::take(most_cells_tabled)) {
            html_.markup("\n<tr>");
            level_cells(cell);
            estimate_cell(summary.means[measure], false);
            html_.markup(R"(<td class="number">)")
                .text(std::to_string(summary.means[measure].count));
            if (const std::size_t failures = counts_[cell].failures; failures > 0)
                html_.element(R"(span class="failed")", fmt::format(" ({} failed)", failures));
            html_.markup("</td>");
            for (std::size_t i = 0; i < comparisons_.size(); ++i)
                difference_cells(cell, comparisons_[i], summary.differences[i][measure]);
            html_.markup("</tr>");
        }
        html_.markup("</table></div>");
    }

    void explain_tables() {
        const bool repeated = std::ranges::any_of(
            counts_, [](const RunCount& count) { return count.runs > count.failures + 1; });
        std::string text =
            repeated ? "Each is a mean ± half its 95% confidence interval (Student's t), in metres "
                       "and seconds. A value from a single run has no interval."
                     : "Each is the value of a single run, in metres and seconds. It takes more "
                       "seeds to tell a difference from chance.";
        if (!comparisons_.empty()) {
            text +=
                " A column headed “minus” has paired differences: each run minus the run with "
                "the same seed and the setting named. “Pairs” counts the seeds for which both "
                "runs have the measure.";
            if (repeated) {
                text +=
                    " A difference is bold where its interval leaves out 0, which chance alone "
                    "does for one in twenty.";
            }
        }
        note(text);
    }

    void measures() {
        html_.element(R"(h2 id="measures")", "Measures");
        explain_tables();
        if (experiment_->cells.size() > most_cells_tabled)
            note(fmt::format("The tables have the first {} combinations, and summary.csv has all.",
                             most_cells_tabled));
        for (const std::int64_t model : models_) measures_of(model);
    }

    void measures_of(std::int64_t model) {
        name_model(model);
        summaries_.clear();
        for (std::size_t cell = 0; cell < std::min(counts_.size(), most_cells_plotted); ++cell)
            summaries_.emplace(cell, summarise(*results_, comparisons_, cell, model));
        ReportFigure all{.cells = std::vector<std::size_t>(experiment_->cells.size())};
        std::iota(all.cells.begin(), all.cells.end(), 0);
        all.against = experiment_->natural_axis();
        std::string left_out;
        // The measure that a figure asks for starts open, or else the first.
        const auto asked = std::ranges::find(experiment_->report_figures, ReportFigure::Kind::means,
                                             &ReportFigure::kind);
        const std::size_t open = asked == experiment_->report_figures.end() ? 0 : asked->measure;
        for (; all.measure < experiment_->measures.size(); ++all.measure) {
            const std::string& name = experiment_->measures[all.measure];
            const bool telling = std::ranges::any_of(summaries_, [&](const auto& entry) {
                return std::abs(entry.second.means[all.measure].mean) > 0;
            });
            if (!telling) {
                left_out += (left_out.empty() ? "" : ", ") + name;
                continue;
            }
            html_.markup(all.measure == open ? "<details open>" : "<details>")
                .element("summary", name);
            html_.markup(R"(<div class="beside">)");
            if (!experiment_->factors.empty()) plot_means(all, summaries_);
            table_of_means(all.measure);
            html_.markup("</div></details>\n");
        }
        if (!left_out.empty())
            note("0 or undefined in all of these combinations: " + left_out + ".");
    }

    void design_row(const std::string& name, const std::vector<Setting>& settings) {
        std::string flags;
        for (const Setting& setting : settings)
            flags += " --set " + shell_word(setting.path + "=" + setting.value);
        html_.markup("\n<tr>").element(R"(td class="label")", name).markup(R"(<td class="prose">)");
        html_.element("code", trimmed(flags)).markup("</td></tr>");
    }

    void design() {
        html_.element(R"(h2 id="design")", "Design");
        html_.markup("<p>To repeat any row of results.csv, hash and all, give ")
            .element("code",
                     fmt::format("skittish run {} --seed SEED", shell_word(experiment_->scenario)))
            .markup(" the settings of that row, in this order.</p>")
            .markup(R"(<figure><div class="scroll"><table><tr><th>for</th><th>settings</th></tr>)");
        if (!experiment_->fixed.empty()) design_row("every run", experiment_->fixed);
        for (const Factor& factor : experiment_->factors) {
            if (factor.name != Factor::conditions && is_numeric(factor)) {
                design_row(factor.name, {{.path = factor.name, .value = "VALUE"}});
                continue;
            }
            for (const Factor::Level& level : factor.levels | std::views::take(most_levels_listed))
                design_row(level.label, level.settings);
        }
        html_.markup("</table></div></figure>\n");
    }

    /// Lists the runs that succeeded, or those that failed, up to `room` and evenly over the cells.
    void list_runs(bool ok, std::size_t room) {
        const std::size_t each = std::max<std::size_t>(room / experiment_->cells.size(), 1);
        for (std::size_t cell = 0; cell < experiment_->cells.size() && room > 0; ++cell) {
            std::size_t listed = 0;
            for (const auto& [seed, result] : results_->findings(cell)) {
                if (result.ok() != ok || listed == each) continue;
                ++listed;
                html_.markup("\n<tr>").element("td", std::to_string(seed));
                level_cells(cell);
                html_.element(ok ? "td" : R"(td class="prose failed")", result.status())
                    .markup("<td>");
                html_.element("code", experiment_->command_for(cell, seed)).markup("</td><td>");
                html_.element("code", result.hash).markup("</td>");
                if (models_.size() > 1) html_.element("td", std::to_string(result.model));
                html_.markup("</tr>");
            }
            room -= listed;
        }
    }

    void runs() {
        html_.element(R"(h2 id="runs")", "Runs");
        if (experiment_->runs() > most_runs_listed)
            note(
                "These are the first seeds of each combination. For another, change --seed; "
                "results.csv has them all.");
        html_.markup(failures_ > 0 ? "<details open>" : "<details>")
            .element("summary", "Each run, and the command that repeats it");
        open_table("seed");
        html_.markup("<th>status</th><th>command</th><th>hash</th>");
        html_.markup(models_.size() > 1 ? "<th>model</th></tr>" : "</tr>");
        if (failures_ > 0) list_runs(false, most_runs_listed);
        list_runs(true, most_runs_listed);
        html_.markup("</table></div></details>\n");
    }

    const Results* results_;
    const Experiment* experiment_;
    Html html_;
    std::vector<RunCount> counts_;  ///< by cell
    std::vector<Comparison> comparisons_;
    std::vector<std::int64_t> models_;
    Summaries summaries_;  ///< of the model whose measures are being written
    std::uint64_t runs_ = 0;
    std::uint64_t failures_ = 0;
    std::string plot_trouble_;
    bool gnuplot_failed_ = false;
    bool reports_an_interrupt_ = false;
};

}  // namespace

bool write_page(const Results& results) {
    ReportPage report(results);
    const std::string page = report.write();
    OutputFile file(results.path("report.html"));
    file.write(page);
    file.finish();
    return !report.gnuplot_failed();
}

}  // namespace skittish::lab
