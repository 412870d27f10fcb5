#include "lab/sweep/cell_validation.hpp"

#include <fmt/core.h>

#include <set>

#include "common/text.hpp"
#include "figure/with_figures.hpp"
#include "lab/measures/populations.hpp"
#include "lab/sweep/trial.hpp"
#include "server/map_program.hpp"
#include "world/model.hpp"

namespace skittish::lab {
namespace {

/// A tick's fixed cost, as a number of animals.
constexpr double tick_overhead = 30;

/// Why a cell does not load.
struct LoadError {
    std::string path;  ///< of the setting to blame, if there is one
    Location where;
    std::string message;

    [[nodiscard]] bool is_to_the_path() const {
        return !path.empty() && (message.starts_with("cannot set ") ||
                                 message.find("> has no attribute ") != std::string::npos);
    }
    [[noreturn]] void raise() const {
        if (path.empty()) throw InputError(message);
        throw InputError(where, message);
    }
};

/// The scenario's loader blames a `--set`, which we trace to its line in the experiment.
LoadError objection_to(const Experiment& experiment, std::size_t cell) {
    const std::string& error = experiment.cells[cell].error;
    for (const Setting& setting : experiment.settings_of(cell)) {
        const std::string prefix = fmt::format("--set {}={}: ", setting.path, setting.value);
        if (error.starts_with(prefix))
            return {setting.path, setting.where, error.substr(prefix.size())};
    }
    return {.message = error};
}

/// A path may name something in some cells only, such as a species that is itself varied.
void object(const Experiment& experiment, const std::set<std::string>& sound_paths,
            Warnings& warnings) {
    constexpr std::size_t most_warnings = 10;
    std::set<std::string> said;
    for (std::size_t cell = 0; cell < experiment.cells.size(); ++cell) {
        if (experiment.cells[cell].error.empty()) continue;
        const LoadError objection = objection_to(experiment, cell);
        if (objection.is_to_the_path() && !sound_paths.contains(objection.path)) objection.raise();
        if (said.size() < most_warnings && said.insert(objection.message).second) {
            warnings.add(objection.path.empty() ? Location{excerpt(experiment.describe(cell))}
                                                : objection.where,
                         "some runs will fail: " + objection.message);
        }
    }
    if (experiment.sources.files.empty()) objection_to(experiment, 0).raise();
}

void widen_scope(Scope& scope, const Model& scenario, const MeasureOptions& options) {
    std::vector<Headcount> groups;
    for (const Group& group : scenario.groups) {
        const Species& species = scenario.settings.conditions().species[group.species];
        if (group.count > 0)
            groups.push_back({species.name, species.diet == Diet::meat, group.count});
    }
    const std::string kind = options.kind.empty() ? commonest_kind(groups) : options.kind;
    if (!kind.empty()) intern(scope.kinds, kind);
    const double duration_s = scenario.ticks / scenario.tick_rate_hz;
    scope.shortest_s = std::min(scope.shortest_s, duration_s);
    scope.longest_s = std::max(scope.longest_s, duration_s);
    scope.may_end_sooner = scope.may_end_sooner || scenario.until_done;
}

void add_population_measures(Experiment& experiment, const std::shared_ptr<const Model>& scenario) {
    for (const MeasureDefinition& measure : population_measures(scenario)) {
        if (index_of(experiment.method.populations, measure.name)) continue;
        experiment.method.populations.push_back(measure.name);
        experiment.measures.push_back(measure);
    }
}

}  // namespace

std::vector<std::string> validate_cells(Experiment& experiment, Warnings& warnings) {
    experiment.measures = common_measures(experiment.method);
    std::vector<std::string> kinds;
    std::set<std::string> sound_paths;
    const MapReader read_map = map_reader();
    for (std::size_t cell = 0; cell < experiment.cells.size(); ++cell) {
        try {
            Warnings repeated;
            const auto scenario = figure::with_figures(load_scenario(
                experiment.scenario, experiment.overrides_of(cell, experiment.first_seed),
                experiment.sources.files.empty() ? warnings : repeated, read_map));
            experiment.cells[cell].cost =
                (scenario->ticks + 1.0) * (scenario->animals + tick_overhead);
            experiment.sources.scenario = scenario->recipe.scenario;
            experiment.sources.files.insert(scenario->recipe.files.begin(),
                                            scenario->recipe.files.end());
            for (const Override& sound : scenario->recipe.overrides) sound_paths.insert(sound.path);
            widen_scope(experiment.scope, *scenario, experiment.method.options);
            add_population_measures(experiment, scenario);
            for (const Group& group : scenario->groups)
                intern(kinds, scenario->settings.conditions().species[group.species].name);
        } catch (const InputError& error) {
            experiment.cells[cell].error = error.what();
        }
    }
    object(experiment, sound_paths, warnings);
    return kinds;
}

}  // namespace skittish::lab
