#include <fmt/core.h>

#include "common/os/output_file.hpp"
#include "common/text.hpp"
#include "lab/report/estimate.hpp"
#include "lab/report/report.hpp"

namespace skittish::lab {
namespace {

/// Each of these gives a field with the comma before it.
std::string number_field(double value) {
    return std::isnan(value) ? "," : fmt::format(",{:.9g}", value);
}

std::string text_field(const std::string& text) {
    return "," + (parse_number(text) ? text : csv_field(text));
}

std::string factor_fields(const Experiment& experiment) {
    std::string fields;
    for (const Factor& factor : experiment.factors) fields += text_field(factor.name);
    return fields;
}

std::string level_fields(const Experiment& experiment, std::size_t cell) {
    std::string fields;
    for (std::size_t factor = 0; factor < experiment.factors.size(); ++factor)
        fields += text_field(experiment.label_of(cell, factor));
    return fields;
}

std::string interval_fields(const Estimate& estimate) {
    return number_field(estimate.mean) + number_field(estimate.mean - estimate.margin) +
           number_field(estimate.mean + estimate.margin);
}

void write_runs_table(const Results& results) {
    const Experiment& experiment = results.experiment();
    OutputFile file(results.path("results.csv"));
    file.write("seed,status,hash" + factor_fields(experiment));
    for (const std::string& name : experiment.measures) file.write(text_field(name));
    file.write(",model_version\n");
    for (std::size_t cell = 0; cell < experiment.cells.size(); ++cell) {
        for (const auto& [seed, result] : results.findings(cell)) {
            file.write(std::to_string(seed) + text_field(result.status()) +
                       text_field(result.hash) + level_fields(experiment, cell));
            for (const double value : result.values) file.write(number_field(value));
            file.write(fmt::format(",{}\n", result.model));
        }
    }
    file.finish();
}

std::string summary_rows(const Experiment& experiment, std::size_t cell, std::int64_t model,
                         const CellSummary& summary) {
    std::string rows;
    for (std::size_t measure = 0; measure < experiment.measures.size(); ++measure) {
        const Estimate& own = summary.means[measure];
        rows += csv_field(experiment.measures[measure]) + level_fields(experiment, cell) +
                fmt::format(",{}", own.count) + number_field(own.sd) + interval_fields(own);
        for (const std::vector<Estimate>& differences : summary.differences)
            rows += interval_fields(differences[measure]);
        for (const std::vector<Estimate>& differences : summary.differences)
            rows += fmt::format(",{}", differences[measure].count);
        rows += fmt::format(",{}\n", model);
    }
    return rows;
}

void write_summary_table(const Results& results) {
    const Experiment& experiment = results.experiment();
    OutputFile file(results.path("summary.csv"));
    file.write("measure" + factor_fields(experiment) + ",n,sd,mean,low,high");
    const std::vector<Comparison> comparisons = usable_comparisons(experiment, count_runs(results));
    std::string pair_counts;
    for (const Comparison& comparison : comparisons) {
        const Factor& factor = experiment.factors[comparison.factor];
        const std::string less =
            fmt::format("less {}={}", factor.name, factor.levels[comparison.baseline].label);
        file.write(text_field(less) + text_field(less + " low") + text_field(less + " high"));
        pair_counts += text_field(less + " pairs");
    }
    file.write(pair_counts + ",model_version\n");
    for (const std::int64_t model : results.models()) {
        for (std::size_t cell = 0; cell < experiment.cells.size(); ++cell)
            file.write(summary_rows(experiment, cell, model,
                                    summarise(results, comparisons, cell, model)));
    }
    file.finish();
}

}  // namespace

void write_tables(const Results& results) {
    write_runs_table(results);
    write_summary_table(results);
}

}  // namespace skittish::lab
