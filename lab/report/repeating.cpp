#include "lab/report/repeating.hpp"

#include <fmt/core.h>

#include <ranges>

#include "common/text.hpp"
#include "lab/report/html_table.hpp"

namespace skittish::lab {
namespace {

constexpr std::size_t most_runs_listed = 1'000;
constexpr std::size_t most_levels_listed = 100;

std::string sampling_text(const Experiment& experiment) {
    const Design& design = experiment.design;
    if (design.kind == Design::Kind::latin) {
        return fmt::format(
            "The combinations are a Latin hypercube of {} samples, from sample "
            "seed {}.",
            with_commas(design.samples), design.seed);
    }
    return fmt::format(
        "The combinations are {} samples of Sobol's sequence, from sample seed {}. "
        "Each sample is {} combinations, in Saltelli's scheme.",
        with_commas(design.samples), design.seed,
        design.points_per_sample(experiment.factors.size()));
}

/// Lists the runs that succeeded, or those that failed, evenly over the cells.
void list_runs(const Results& results, bool ok, bool names_models, HtmlTable& table) {
    const Experiment& experiment = results.experiment();
    std::size_t room = most_runs_listed;
    std::uint64_t row = 0;
    const std::size_t each = std::max<std::size_t>(room / experiment.cells.size(), 1);
    for (std::size_t cell = 0; cell < experiment.cells.size() && room > 0; ++cell) {
        std::size_t listed = 0;
        for (const auto& [seed, result] : results.findings(cell)) {
            ++row;
            if (result.ok() != ok || listed == each) continue;
            ++listed;
            table.cell().text(std::to_string(row));
            table.cell().text(std::to_string(seed));
            if (!experiment.design.is_sampled()) {
                for (std::size_t factor = 0; factor < experiment.factors.size(); ++factor)
                    table.cell().text(experiment.label_of(cell, factor));
            }
            table.cell(ok ? "" : "prose failed").text(result.status());
            table.cell().element("code", experiment.command_for(cell, seed));
            table.cell().element("code", result.hash);
            if (names_models) table.cell().text(std::to_string(result.model));
        }
        room -= listed;
    }
}

}  // namespace

void write_design(const Experiment& experiment, Html& html) {
    html.element(R"(h2 id="design")", "Design");
    if (experiment.design.is_sampled()) html.element("p", sampling_text(experiment));
    html.markup("<p>To repeat any row of results.csv, hash and all, give ")
        .element("code",
                 fmt::format("skittish run {} --seed SEED", shell_word(experiment.scenario)))
        .markup(" the settings of that row, in this order.</p><figure>");
    HtmlTable table(html, {{"for"}, {"settings", HtmlTable::Column::Role::prose}});
    const auto add = [&table](const std::string& name, const std::vector<Setting>& settings) {
        std::string flags;
        for (const Setting& setting : settings)
            flags += " --set " + shell_word(setting.path + "=" + setting.value);
        table.cell().text(name);
        table.cell().element(flags.empty() ? "span" : "code",
                             flags.empty() ? "none" : trimmed(flags));
    };
    if (!experiment.fixed.empty()) add("every run", experiment.fixed);
    for (const Factor& factor : experiment.factors) {
        if (factor.name != Factor::conditions && is_numeric(factor)) {
            add(factor.name, {{.path = factor.name, .value = "VALUE"}});
            continue;
        }
        for (const Factor::Level& level : factor.levels | std::views::take(most_levels_listed))
            add(level.label, level.settings);
    }
    table.finish();
    html.markup("</figure>\n");
}

void write_runs(const Results& results, bool any_failed, Html& html) {
    using enum HtmlTable::Column::Role;
    const Experiment& experiment = results.experiment();
    html.element(R"(h2 id="runs")", "Runs");
    if (experiment.runs() > most_runs_listed) {
        html.note(experiment.cells.size() > most_runs_listed
                      ? "These are the first combinations, on one seed. results.csv has them all."
                      : "These are the first seeds of each combination. For another, change "
                        "--seed; results.csv has them all.");
    }
    html.note(
        "To watch a run, give the sweep's command again with --replay and the number of its row.");
    html.markup(any_failed ? "<details open>" : "<details>")
        .element("summary", "Each run, and the command that repeats it");
    std::vector<HtmlTable::Column> columns{{"row"}, {"seed"}};
    // A sampled design's values are long, and its commands have them.
    if (!experiment.design.is_sampled()) {
        for (const Factor& factor : experiment.factors) columns.push_back({factor.name});
    }
    columns.insert(columns.end(), {{"status"}, {"command", prose}, {"hash", prose}});
    const bool names_models = results.models().size() > 1;
    if (names_models) columns.push_back({"model"});
    HtmlTable table(html, std::move(columns));
    if (any_failed) list_runs(results, false, names_models, table);
    list_runs(results, true, names_models, table);
    table.finish();
    html.markup("</details>\n");
}

}  // namespace skittish::lab
