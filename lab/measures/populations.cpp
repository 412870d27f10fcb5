#include "lab/measures/populations.hpp"

#include <fmt/core.h>

#include "world/modules/generations/life_cycle.hpp"
#include "world/world.hpp"

namespace skittish::lab {
namespace {

/// By Death::Cause.
constexpr auto killers =
    std::to_array<std::string_view>({"predators", "hunger", "thirst", "old age"});
static_assert(killers.size() == Death::cause_names.size());

}  // namespace

PopulationLog::PopulationLog(const World& world, const MeasureOptions& options)
    : world_(&world), from_s_(options.from_s), until_s_(options.until_s) {
    for (const std::uint8_t species : world.model().breeding_species())
        populations_.push_back({species});
    follow();
}

void PopulationLog::follow() {
    if (world_->time_s() < from_s_ || world_->time_s() > until_s_) return;
    for (Population& population : populations_)
        population.living.add(
            static_cast<double>(world_->census().living[population.species].size()));
}

std::vector<std::pair<MeasureDefinition, double>> PopulationLog::findings() const {
    std::vector<std::pair<MeasureDefinition, double>> row;
    for (const auto& [number, living] : populations_) {
        const Species& species = world_->settings().conditions().species[number];
        const auto add = [&](std::string_view name, auto value, std::string_view subject, Unit unit,
                             std::string_view meaning) {
            row.emplace_back(
                MeasureDefinition{fmt::format("{}_{}", species.name, name),
                                  fmt::format("The {} population's {}", species.name, subject),
                                  unit, std::string(meaning)},
                static_cast<double>(value));
        };
        const View<Reads<col::species, col::alive, col::sex, col::generation, col::traits>> herd(
            world_->herd());
        const auto over_the_living = [&](const auto& values) {
            Moments moments;
            for (const Slot slot : herd.by_id(every_id)) {
                if (herd[col::species][slot] == species.number && herd[col::alive][slot] != 0 &&
                    herd[col::sex][slot] != Sex::unknown)
                    moments.add(static_cast<double>(values[slot]));
            }
            return moments.spread();
        };
        add("living", world_->census().living[number].size(), "final size", units::count,
            "The animals of this species that are alive at the end of the run.");
        add("mean_living", living.spread().mean, "mean size", units::count,
            "The living animals of this species, averaged over the time measured.");
        add("births", world_->state().births.of_species(number), "number of births", units::count,
            "The young of this species that were born in the whole run.");
        for (std::size_t cause = 0; cause < Death::cause_names.size(); ++cause) {
            add(Death::cause_names.at(cause), world_->state().deaths.of_species(number).at(cause),
                fmt::format("loss to {}", killers.at(cause)), units::count,
                fmt::format("The animals of this species that were lost to {} in the whole run.",
                            killers.at(cause)));
        }
        add("generations", over_the_living(herd[col::generation]).mean, "number of generations",
            units::count,
            "The mean number of births from a founder to each animal that is alive at the end, "
            "from mother to mother.");
        for (std::size_t gene = 0; gene < genes_of(species).size(); ++gene) {
            const std::string& name = genes_of(species)[gene].name;
            const Spread spread = over_the_living(herd[col::traits][gene]);
            add(name, spread.mean, fmt::format("mean “{}”", name), units::of_gene,
                "The mean of this gene, among the animals that are alive at the end.");
            add(name + "_sd", spread.sd, fmt::format("variation in “{}”", name), units::of_gene,
                "The standard deviation of this gene, among the animals that are alive at the "
                "end.");
        }
    }
    return row;
}

std::vector<MeasureDefinition> population_measures(const std::shared_ptr<const Model>& scenario) {
    std::vector<MeasureDefinition> definitions;
    if (!scenario->has_births) return definitions;
    const World empty = World::region_of(scenario, {});
    for (auto& [definition, value] : PopulationLog(empty, {}).findings())
        definitions.push_back(std::move(definition));
    return definitions;
}

}  // namespace skittish::lab
