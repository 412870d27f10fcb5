#include "lab/measures/populations.hpp"

#include "world/modules/generations/life_cycle.hpp"
#include "world/world.hpp"

namespace skittish::lab {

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

std::vector<std::pair<std::string, double>> PopulationLog::findings() const {
    std::vector<std::pair<std::string, double>> row;
    for (const auto& [number, living] : populations_) {
        const Species& species = world_->settings().conditions().species[number];
        const auto add = [&](std::string_view name, auto value) {
            row.emplace_back(species.name + '_' + std::string(name), static_cast<double>(value));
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
        add("living", world_->census().living[number].size());
        add("mean_living", living.spread().mean);
        add("births", world_->state().births.of_species(number));
        for (std::size_t cause = 0; cause < Death::cause_names.size(); ++cause)
            add(Death::cause_names.at(cause), world_->state().deaths.of_species(number).at(cause));
        add("generations", over_the_living(herd[col::generation]).mean);
        for (std::size_t gene = 0; gene < genes_of(species).size(); ++gene) {
            const Spread spread = over_the_living(herd[col::traits][gene]);
            add(genes_of(species)[gene].name, spread.mean);
            add(genes_of(species)[gene].name + "_sd", spread.sd);
        }
    }
    return row;
}

std::vector<std::string> population_measures(const std::shared_ptr<const Model>& scenario) {
    std::vector<std::string> names;
    if (!scenario->has_births) return names;
    const World empty = World::region_of(scenario, {});
    for (auto& [name, value] : PopulationLog(empty, {}).findings())
        names.push_back(std::move(name));
    return names;
}

}  // namespace skittish::lab
