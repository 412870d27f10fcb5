#include "lab/sweep/experiment_file.hpp"

#include <fmt/core.h>

#include <functional>
#include <numeric>
#include <ranges>

#include "common/limits.hpp"
#include "common/text.hpp"
#include "common/xml/reader.hpp"
#include "lab/sweep/cell_validation.hpp"
#include "lab/sweep/factors_file.hpp"
#include "lab/sweep/ranges_file.hpp"

namespace skittish::lab {
namespace {

namespace fs = std::filesystem;
using xml::Element;

constexpr std::uint32_t most_runs = 10'000'000;
constexpr std::size_t most_report_figures = 50;
constexpr std::size_t most_panels = 24;

/// "meadow" means the shipped scenario even if a file beside the experiment has that name.
/// "meadow.xml" means the file, if there is one.
std::string find_scenario(const Element& root) {
    const std::string name = root.text("scenario").value_or("meadow");
    const std::vector<std::string> shipped = shipped_names("scenarios");
    if (index_of(shipped, lower_case(name))) return lower_case(name);
    std::error_code absent;
    for (const std::string& file : {name, name + ".xml"}) {
        if (fs::is_regular_file(key_beside(root.location().source, file), absent))
            return named_beside(root, file);
    }
    for (const std::string& known : shipped) {
        if (lower_case(name) == known + ".xml") return known;
    }
    root.fail("scenario", "no such file beside this one; " +
                              expected_one_of(name, std::vector<std::string_view>(shipped.begin(),
                                                                                  shipped.end())));
}

Method read_method(const Element& element) {
    constexpr xml::Range times{0, limits::duration_s, "seconds"};
    constexpr xml::Range anywhere{-1e7, 1e7, "metres"};
    Method method;
    MeasureOptions& options = method.options;
    options.kind = element.text("kind").value_or("");
    options.threat = element.text("threat").value_or("");
    options.step_s = element.number("step", {0.001, times.high, "seconds"});
    element.read("from", options.from_s, times);
    element.read("until", options.until_s, {options.from_s, times.high, "seconds"});
    element.read("complexity", options.complexity);
    for (const Element& origin : element.children({"origin"})) {
        const std::string name = origin.required_name("name");
        if (std::ranges::count(method.origins, name, &Method::Viewpoint::name) > 0)
            origin.fail("name", "expected a name of its own");
        if (!options.complexity) origin.fail({}, "expected none while complexity is off");
        method.origins.push_back(
            {name,
             {origin.number("x", anywhere).value_or(0), origin.number("y", anywhere).value_or(0)}});
    }
    return method;
}

/// Where `word`, from this attribute, is among the names of `items`.
template <class Items, class Name>
std::size_t position_named(const Element& element, std::string_view attribute,
                           std::string_view word, const Items& items, Name name_of) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(std::invoke(name_of, item));
    if (const auto position = index_of(names, word)) return *position;
    element.fail(attribute, expected_one_of(word, names));
}

std::optional<std::size_t> read_factor(const Element& element, std::string_view attribute,
                                       const Experiment& experiment) {
    if (experiment.factors.empty())
        element.fail({}, "expected an experiment that varies something");
    const auto name = element.text(attribute);
    if (!name) return std::nullopt;
    return position_named(element, attribute, *name, experiment.factors, &Factor::name);
}

std::vector<Comparison> read_comparisons(const Element& report, const Experiment& experiment) {
    const std::vector<Factor>& factors = experiment.factors;
    const std::size_t conditions =
        index_of(std::views::transform(factors, &Factor::name), Factor::conditions).value_or(0);
    std::vector<Comparison> comparisons;
    for (const Element& element : report.children({"compare"})) {
        const std::size_t factor = read_factor(element, "path", experiment).value_or(conditions);
        const std::vector<Factor::Level>& levels = factors[factor].levels;
        const std::string with = element.text("with").value_or(levels.front().label);
        comparisons.push_back({factor,
                               position_named(element, "with", with, levels, &Factor::Level::label),
                               element.has("with")});
    }
    if (!comparisons.empty()) return comparisons;
    for (std::size_t factor = 0; factor < factors.size(); ++factor) {
        if (factors[factor].levels.size() > 1) comparisons.push_back({factor, 0});
    }
    return comparisons;
}

/// What compares or picks levels has no meaning where every cell has values of its own.
void refuse_what_needs_levels(const Element& report) {
    const std::string reason = ", since a sampled design has no levels";
    for (const Element& element : report.children({"compare", "paths", "singular-values"}))
        element.fail({}, "expected only <plot> here" + reason);
    for (const Element& plot : report.children({"plot"})) {
        if (plot.has("where")) plot.fail("where", "expected no where" + reason);
    }
}

/// Those that match where="PATH=VALUE; PATH=VALUE".
std::vector<std::size_t> read_cells(const Element& element, const Experiment& experiment) {
    std::vector<std::size_t> cells(experiment.cells.size());
    std::iota(cells.begin(), cells.end(), 0);
    const std::string where = element.text("where").value_or("");
    for (const auto part : std::views::split(where, ';')) {
        const std::string_view test(part.begin(), part.end());
        const std::size_t equals = test.find('=');
        if (equals == std::string_view::npos) element.fail("where", "expected PATH=VALUE");
        const std::size_t factor = position_named(element, "where", trimmed(test.substr(0, equals)),
                                                  experiment.factors, &Factor::name);
        const std::size_t level =
            position_named(element, "where", trimmed(test.substr(equals + 1)),
                           experiment.factors[factor].levels, &Factor::Level::label);
        std::erase_if(cells,
                      [&](std::size_t cell) { return experiment.level_of(cell, factor) != level; });
    }
    if (cells.empty()) element.fail("where", "expected what some combination matches");
    return cells;
}

ReportFigure read_report_figure(const Element& element, const Experiment& experiment) {
    ReportFigure report_figure{.cells = read_cells(element, experiment)};
    if (element.name() == "plot") {
        report_figure.title = element.text("measure").value_or("complexity");
        report_figure.measure = position_named(element, "measure", report_figure.title,
                                               experiment.measures, &MeasureDefinition::name);
        report_figure.against = read_factor(element, "against", experiment);
    } else {
        const bool paths = element.name() == "paths";
        report_figure.kind =
            paths ? ReportFigure::Kind::paths : ReportFigure::Kind::singular_values;
        report_figure.title = paths ? "Paths" : "Singular values";
        if (!paths && !experiment.method.options.complexity)
            element.fail({}, "expected none while complexity is off");
        if (report_figure.cells.size() > most_panels) {
            element.fail({},
                         fmt::format("expected at most {} panels, but there would be {}; choose "
                                     "some with where=\"PATH=VALUE\"",
                                     most_panels, report_figure.cells.size()));
        }
    }
    report_figure.title = element.text("title").value_or(report_figure.title);
    return report_figure;
}

}  // namespace

Experiment load_experiment(const Source& source, Warnings& warnings) {
    const xml::Node tree = xml::parse(source);
    xml::Reader reader(tree, "experiment");
    const Element root = reader.root();
    Experiment experiment;
    experiment.name = root.text("name").value_or(fs::path(source.key).stem());
    experiment.about = root.text("about").value_or("");
    experiment.scenario = find_scenario(root);
    experiment.seeds =
        static_cast<std::uint32_t>(root.count("seeds", 1, most_runs).value_or(experiment.seeds));
    experiment.first_seed = static_cast<std::uint32_t>(
        root.count("first-seed", 0, 4'000'000'000).value_or(experiment.first_seed));
    experiment.fixed = read_sets(root);
    experiment.design = read_design(root, warnings);
    if (experiment.design.is_sampled()) {
        experiment.factors = read_ranges(root, experiment);
        experiment.cells.resize(experiment.factors.front().range.values.size());
    } else {
        experiment.factors = read_factors(root);
        experiment.cells.resize(count_cells(root, experiment.factors));
    }
    if (experiment.runs() > most_runs)
        root.fail("seeds", fmt::format("expected at most {} runs in all", most_runs));
    const Element measure = root.child("measure");
    experiment.method = read_method(measure);
    // Which species breed, and so which measures a report can name, depends on the scenario.
    const std::vector<std::string> kinds = validate_cells(experiment, warnings);

    const Element report = root.child("report");
    if (experiment.design.is_sampled()) refuse_what_needs_levels(report);
    experiment.comparisons = read_comparisons(report, experiment);
    for (const Element& element : report.children({"plot", "paths", "singular-values"})) {
        if (experiment.report_figures.size() == most_report_figures)
            element.fail({}, fmt::format("expected at most {} figures", most_report_figures));
        experiment.report_figures.push_back(read_report_figure(element, experiment));
    }
    reader.finish();

    for (const std::string_view attribute : {"kind", "threat"}) {
        if (const auto kind = measure.text(attribute))
            position_named(measure, attribute, *kind, kinds, std::identity{});
    }
    return experiment;
}

}  // namespace skittish::lab
