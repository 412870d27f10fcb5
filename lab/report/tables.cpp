#include <fmt/core.h>

#include "common/os/output_file.hpp"
#include "common/text.hpp"
#include "lab/report/estimate.hpp"
#include "lab/report/report.hpp"
#include "lab/report/sensitivity.hpp"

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

std::string bound_fields(double middle, double margin) {
    return number_field(middle - margin) + number_field(middle + margin);
}

std::string interval_fields(const Estimate& estimate) {
    return number_field(estimate.mean) + bound_fields(estimate.mean, estimate.margin);
}

void write_runs_table(const Results& results) {
    const Experiment& experiment = results.experiment();
    OutputFile file(results.path("results.csv"));
    file.write("seed,status,hash" + factor_fields(experiment));
    for (const MeasureDefinition& measure : experiment.measures)
        file.write(text_field(measure.name));
    const bool has_points = experiment.design.is_sampled();
    file.write(has_points ? ",point,model_version\n" : ",model_version\n");
    for (std::size_t cell = 0; cell < experiment.cells.size(); ++cell) {
        for (const auto& [seed, result] : results.findings(cell)) {
            file.write(std::to_string(seed) + text_field(result.status()) +
                       text_field(result.hash) + level_fields(experiment, cell));
            for (const double value : result.values) file.write(number_field(value));
            if (has_points) file.write(fmt::format(",{}", cell));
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
        rows += csv_field(experiment.measures[measure].name) + level_fields(experiment, cell) +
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

std::string trend_fields(const Sensitivity& sensitivity, std::size_t factor) {
    const Trend& trend = sensitivity.trends[factor];
    return number_field(trend.change) + bound_fields(trend.change, trend.margin) +
           number_field(trend.p);
}

std::string index_fields(const Sensitivity& sensitivity, std::size_t factor) {
    const auto& [first_order, total, total_noise] = sensitivity.indices[factor];
    return number_field(first_order.share) + number_field(total.share) +
           bound_fields(first_order.share, first_order.margin) +
           bound_fields(total.share, total.margin) + number_field(total_noise);
}

/// A table with a row for each model, measure and factor of a sampled design.
struct EffectTable {
    std::string name;
    std::string_view columns;
    std::string (*fields)(const Sensitivity&, std::size_t factor);
};

void write_effect_table(const Results& results, const Sensitivities& sensitivities,
                        const EffectTable& table) {
    const Experiment& experiment = results.experiment();
    OutputFile file(results.path(table.name));
    file.write(fmt::format("measure,path,{},seed_share,samples,model_version\n", table.columns));
    for (const auto& [model, by_measure] : sensitivities) {
        for (std::size_t measure = 0; measure < by_measure.size(); ++measure) {
            const Sensitivity& sensitivity = by_measure[measure];
            for (std::size_t factor = 0; factor < experiment.factors.size(); ++factor) {
                file.write(csv_field(experiment.measures[measure].name) +
                           text_field(experiment.factors[factor].name) +
                           table.fields(sensitivity, factor) +
                           number_field(sensitivity.seed_share) +
                           fmt::format(",{},{}\n", sensitivity.samples, model));
            }
        }
    }
    file.finish();
}

std::vector<EffectTable> effect_tables_of(const Design& design) {
    std::vector<EffectTable> tables;
    if (design.is_sampled()) tables.push_back({"trends.csv", "change,low,high,p", trend_fields});
    if (design.kind == Design::Kind::sobol) {
        tables.push_back({"sensitivity.csv",
                          "first_order,total,first_order_low,first_order_high,total_low,"
                          "total_high,total_noise",
                          index_fields});
    }
    return tables;
}

}  // namespace

std::vector<std::string> write_tables(const Results& results, const Sensitivities& sensitivities) {
    write_runs_table(results);
    write_summary_table(results);
    std::vector<std::string> names{"results.csv", "summary.csv"};
    for (const EffectTable& table : effect_tables_of(results.experiment().design)) {
        write_effect_table(results, sensitivities, table);
        names.push_back(table.name);
    }
    return names;
}

}  // namespace skittish::lab
