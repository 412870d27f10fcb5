#include <fmt/format.h>

#include <memory>

#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "lab/report/grid_analysis.hpp"
#include "lab/report/grid_findings.hpp"
#include "lab/report/repeating.hpp"
#include "lab/report/replays.hpp"
#include "lab/report/report.hpp"
#include "lab/report/sampled_analysis.hpp"

namespace skittish::lab {
namespace {

/// Which animals were measured, and when.
std::string scope_text(const Experiment& experiment) {
    const Scope& scope = experiment.scope;
    const MeasureOptions& options = experiment.method.options;
    if (scope.kinds.empty()) return "The scenario has no animals to measure.";
    std::string text =
        fmt::format("The species measured is {}",
                    one_of(std::vector<std::string_view>(scope.kinds.begin(), scope.kinds.end())));
    if (scope.kinds.size() > 1) text += ", whichever is the most numerous in the run";
    if (!options.threat.empty()) text += fmt::format(", with {} as the threat", options.threat);
    const double earliest_s = std::min(options.until_s, scope.shortest_s);
    const double latest_s = std::min(options.until_s, scope.longest_s);
    if (options.from_s > latest_s)
        return text + fmt::format(", but every run ends before {:.9g} s.", options.from_s);
    text += fmt::format(". It is measured every {:.6g} s, from {:.9g} s to ",
                        options.step_s.value_or(1 / usual_rate_hz), options.from_s);
    text += earliest_s == latest_s
                ? fmt::format("{:.9g} s", latest_s)
                : fmt::format("an end between {:.6g} and {:.6g} s", earliest_s, latest_s);
    return text + (scope.may_end_sooner ? ", or until the run ends sooner." : ".");
}

RunCount total_of(std::span<const RunCount> counts) {
    RunCount total;
    for (const RunCount& count : counts) {
        total.runs += count.runs;
        total.failures += count.failures;
    }
    return total;
}

class ReportPage {
  public:
    ReportPage(const Results& results, const Sensitivities& sensitivities)
        : results_(&results),
          experiment_(&results.experiment()),
          counts_(count_runs(results)),
          total_(total_of(counts_)),
          models_(results.models()),
          html_(experiment_->name),
          plotter_(html_, results.path("report.html"),
                   interrupted() && total_.runs < experiment_->runs()) {
        const double risk = false_finding_risk / static_cast<double>(models_.size());
        for (const std::int64_t model : models_) {
            if (experiment_->design.is_sampled()) {
                analyses_[model] = std::make_unique<SampledAnalysis>(
                    results, sensitivities.at(model), model, risk);
            } else {
                analyses_[model] = std::make_unique<GridAnalysis>(results, counts_, model, risk);
            }
        }
    }

    std::string write() {
        introduction();
        findings();
        link_replays(*results_, html_);
        if (!experiment_->report_figures.empty()) html_.element(R"(h2 id="figures")", "Figures");
        for (const ReportFigure& report_figure : experiment_->report_figures) figure(report_figure);
        measures();
        write_design(*experiment_, html_);
        write_runs(*results_, total_.failures > 0, html_);
        plotter_.stop_if_interrupted();
        if (!plotter_.trouble().empty())
            log::warn("the report lacks its plots: " + plotter_.trouble());
        return html_.finish();
    }

    [[nodiscard]] bool gnuplot_failed() const { return plotter_.gnuplot_failed(); }

  private:
    void introduction() {
        const Experiment& experiment = *experiment_;
        html_.element("h1", experiment.name);
        if (!experiment.about.empty()) html_.element("p", experiment.about);
        html_.note(fmt::format(
            "{} Scenario: {}. Combinations: {}. Seeds: {} to {}. Runs: {}. Skittish {}, model "
            "version {}.",
            scope_text(experiment), experiment.scenario, with_commas(experiment.cells.size()),
            experiment.first_seed, experiment.first_seed + experiment.seeds - 1,
            with_commas(experiment.runs()), results_->maker().first, fmt::join(models_, " and ")));
        warn_of_runs();
        warn_of_baselines();
        html_.markup("<nav>");
        if (!experiment.report_figures.empty()) html_.element(R"(a href="#figures")", "Figures");
        html_.markup(
            R"(<a href="#measures">Measures</a> <a href="#design">Design</a> <a href="#runs">Runs</a></nav>)");
    }

    void warn_of_runs() {
        if (models_.size() > 1) {
            html_.warning(fmt::format(
                "Versions {} of the model each made some of these runs. Every mean and difference "
                "is of one version's runs alone. To repeat a run takes the version that made it.",
                fmt::join(models_, " and ")));
        } else if (models_.front() != model_version) {
            html_.warning(
                fmt::format("These runs are of model version {}. To repeat one takes Skittish "
                            "{}, since this report was written by one with model version {}.",
                            models_.front(), results_->maker().first, model_version));
        }
        if (const auto name = results_->changed_file())
            html_.warning(*name +
                          " has changed since these runs. results.sqlite has it as it was.");
        if (total_.runs < experiment_->runs()) {
            html_.warning(fmt::format(
                "The sweep was interrupted, with {} of its runs done. Start it again to finish.",
                with_commas(total_.runs)));
        }
        if (total_.failures > 0)
            html_.warning(fmt::format(
                "Failed runs: {}. They are left out of the means, and listed first under Runs.",
                with_commas(total_.failures)));
    }

    void warn_of_baselines() {
        const std::vector<Comparison> used = usable_comparisons(*experiment_, counts_);
        for (std::size_t i = 0; i < used.size(); ++i) {
            const Comparison& asked = experiment_->comparisons[i];
            if (used[i].baseline == asked.baseline) continue;
            const Factor& factor = experiment_->factors[asked.factor];
            html_.warning(fmt::format(
                "Every run of “{}” failed, so the baseline is “{}” in its place.",
                level_name(factor, asked.baseline), level_name(factor, used[i].baseline)));
        }
    }

    void name_model(std::int64_t model) {
        if (models_.size() > 1) html_.element("h3", fmt::format("Model version {}", model));
    }

    void findings() {
        html_.element(R"(h2 id="findings")", "Findings");
        for (const auto& [model, analysis] : analyses_) {
            name_model(model);
            write_findings(*experiment_, model, analysis->findings(), html_);
        }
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
        if (!names.empty()) html_.warning("Not shown, since every run failed: " + names + ".");
    }

    void panels(const ReportFigure& report_figure) {
        const std::vector<Chart> charts = panels_of(*results_, report_figure);
        if (charts.empty()) {
            html_.note("No run has anything to show here.");
            return;
        }
        const bool paths = report_figure.kind == ReportFigure::Kind::paths;
        html_.markup(R"(<div class="panels">)");
        plotter_.pictures(charts, paths ? Plotter::Size{480, 520} : Plotter::Size{380, 290});
        html_.markup("</div>").note(fmt::format(
            "Seed {}.{}", experiment_->first_seed,
            paths ? " A dot marks where each path ends. At most 40 animals of a kind are drawn."
                  : ""));
    }

    void figure(const ReportFigure& report_figure) {
        html_.markup("<figure>").element("figcaption", report_figure.title);
        if (report_figure.kind == ReportFigure::Kind::means) {
            for (const auto& [model, analysis] : analyses_) {
                name_model(model);
                analysis->write_plot(report_figure, html_, plotter_);
            }
        } else {
            panels(report_figure);
        }
        name_failures(report_figure);
        html_.markup("</figure>\n");
    }

    void measures() {
        html_.element(R"(h2 id="measures")", "Measures");
        analyses_.begin()->second->explain_tables(html_);
        for (const auto& [model, analysis] : analyses_) {
            name_model(model);
            std::vector<std::size_t> order = measures_by_interest(*experiment_);
            std::ranges::stable_partition(
                order, std::bind_front(&Findings::changes, &analysis->findings()));
            std::vector<std::string_view> left_out;
            bool is_first = true;
            for (const std::size_t index : order) {
                if (analysis->has(index)) {
                    measure_section(model, index, std::exchange(is_first, false));
                } else {
                    left_out.emplace_back(experiment_->measures[index].name);
                }
            }
            if (left_out.empty()) continue;
            html_.note(fmt::format("0 or undefined in all of these combinations: {}.",
                                   fmt::join(left_out, ", ")));
        }
    }

    void measure_section(std::int64_t model, std::size_t index, bool is_open) {
        const SweepAnalysis& analysis = *analyses_.at(model);
        const MeasureDefinition& definition = experiment_->measures[index];
        html_.markup(is_open ? "<details open><summary>" : "<details><summary>")
            .text(definition.name)
            .element(R"(span class="note")",
                     fmt::format(" {} ({}) ", definition.subject, definition.unit.name));
        if (analysis.findings().changes(index))
            html_.element(R"(span class="badge")", "changes clearly");
        // A link to something inside a closed <details> opens it.
        html_.markup("</summary>")
            .element(
                fmt::format(R"(p class="meaning" id="{}")", anchor_of(model, index)),
                trimmed(definition.meaning + " " + analysis.findings().by_measure[index].remark))
            .markup(R"(<div class="beside">)");
        analysis.write_measure(index, html_, plotter_);
        html_.markup("</div></details>\n");
    }

    const Results* results_;
    const Experiment* experiment_;
    std::vector<RunCount> counts_;  ///< by cell
    RunCount total_;
    std::vector<std::int64_t> models_;
    std::map<std::int64_t, std::unique_ptr<SweepAnalysis>> analyses_;  ///< by model
    Html html_;
    Plotter plotter_;
};

}  // namespace

bool write_page(const Results& results, const Sensitivities& sensitivities) {
    ReportPage report(results, sensitivities);
    const std::string page = report.write();
    OutputFile file(results.path("report.html"));
    file.write(page);
    file.finish();
    return !report.gnuplot_failed();
}

}  // namespace skittish::lab
