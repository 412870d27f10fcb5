// Generations. A species with a <life> breeds and ages, and its <gene>s are inherited.
#include <fmt/core.h>

#include "world/module.hpp"
#include "world/modules/generations/births.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

void read_life(const xml::Element& root, Species& species) {
    constexpr xml::Range lengths{1, 1e7, "seconds"};
    constexpr xml::Range waits{0, 1e7, "seconds"};
    constexpr xml::Range shares{0, 1};
    constexpr xml::Range costs{0, 1000};
    const xml::Element element = root.child("life");
    if (!element.present()) return;
    species.breeds = true;
    auto& life = species.modules.edit<LifeCycle>();
    element.read("span", life.span_s, lengths);
    element.read("matures", life.matures_s, lengths);
    element.read("weans", life.weans_s, waits);
    element.read("newborn", life.newborn_size, {0.2, 1, "a share of an adult's length"});
    element.read("gestation", life.gestation_s, lengths);
    element.read("litter", life.litter, {0, 100, "a mean number of young"});
    element.read("rest", life.rest_s, waits);
    element.read("males", life.males, shares);
    element.read("mates-within", life.mate_m, {0.1, 1000, "metres"});
    element.read("desire", life.desire, shares);
    element.read("fed", life.fed, shares);
    element.read("cost", life.cost, shares);
    element.read("follows", life.follow_m, {0.1, 1000, "metres"});
    element.read("scatter", life.scatter_m, {0, limits::field_side_m, "metres"});
    element.read("decays", life.decays_s, lengths);
    element.read("running-cost", life.running_cost, costs);
    element.read("scanning-cost", life.scanning_cost, costs);
    element.read("puff-cost", life.puff_cost_s, waits);
    life.capacity = element.count("capacity", 0, limits::animals).value_or(life.capacity);
    read_gene_values(root, species);
}

void read_founders(const ScenarioFile& file, Model& model) {
    constexpr auto sexes = std::to_array<std::string_view>({"both", "female", "male"});
    model.population_limit = static_cast<std::uint32_t>(
        file.root.count("population-limit", 1, limits::animals).value_or(0));
    std::vector<Sex>& by_group = model.modules.edit<FoundersSexes>().by_group;
    for (const xml::Element& group : file.groups)
        by_group.push_back(static_cast<Sex>(group.choice("sex", sexes).value_or(0)));
}

/// Far more than grass feeds on a small field, and little enough for any computer. A fenced field
/// takes no more than can stand in it.
std::uint32_t usual_population_limit(const Model& model, float narrowest_m) {
    constexpr double least = 100'000;
    const Vec2 size = model.land.field.size();
    double limit = std::max(least, 2.0 * model.animals);
    if (model.land.fenced)
        limit = std::min<double>(limit, size.x * size.y / square(2 * narrowest_m));
    return static_cast<std::uint32_t>(std::clamp<double>(limit, model.animals, limits::animals));
}

void complete_founders(const ScenarioFile& file, Model& model) {
    float narrowest_m = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < model.groups.size(); ++i) {
        const Group& group = model.groups[i];
        const Species& species = model.settings.conditions().species[group.species];
        if (!model.breeds(group)) {
            if (model.modules.get<FoundersSexes>().by_group[i] == Sex::unknown) continue;
            file.groups[i].fail("sex",
                                "expected this only for animals that breed: their species "
                                "needs a <life>, and they must walk by their own brains");
        }
        if (group.brain != group.species && model.settings.brains()[group.species].own_rows > 0)
            file.groups[i].fail("brain", fmt::format("numbers in the brain of {} differ among its "
                                                     "individuals, so it can have no other brain",
                                                     species.name));
        model.has_births = true;
        narrowest_m = std::min(narrowest_m, species.widest_m());
    }
    if (model.population_limit == 0) {
        model.population_limit =
            model.has_births ? usual_population_limit(model, narrowest_m) : model.animals;
    } else if (model.population_limit < model.animals) {
        file.root.fail("population-limit",
                       fmt::format("expected at least the {} that it starts with", model.animals));
    }
}

/// An animal that does not breed has no sex, and 0 for each of these but `condition` and `family`.
void add_life_senses(Senses& senses) {
    using Living = View<Reads<col::sex, col::age_s, col::span_s, col::family, col::growth_left>>;
    senses.add("age", [](const Living& herd, Slot slot) {
        return std::min(herd[col::age_s][slot] / std::max(herd[col::span_s][slot], 1.0F), 1.0F);
    });
    senses.add("young", [](const Living& herd, Slot slot) {
        return herd[col::growth_left][slot] > 0 ? 1.0F : 0.0F;
    });
    senses.add("male", [](const Living& herd, Slot slot) {
        return herd[col::sex][slot] == Sex::male ? 1.0F : 0.0F;
    });
    senses.add_quantity("family", [](const Living& herd, Slot slot) {
        return static_cast<float>(herd[col::sex][slot] == Sex::unknown ? herd.id(slot)
                                                                       : herd[col::family][slot]);
    });
    senses.add("pregnant", [](const Living& herd, const Herd& all, Slot slot) {
        const bool is_female = herd[col::sex][slot] == Sex::female;
        return is_female && value_of(all, col::mate, slot) != no_animal ? 1.0F : 0.0F;
    });
    senses.add("condition", [](const Context& context, const Herd& herd, Slot slot) {
        return herd.find(col::fasted_s.key) == nullptr ? 1 : condition_of(context, herd, slot);
    });
    senses.add_landmark("mother",
                        [](const Context& context, const Herd& all,
                           const View<Living, Reads<col::species, col::position, col::alive>>& herd,
                           Slot slot) -> std::optional<Vec2> {
                            if (herd[col::sex][slot] == Sex::unknown) return std::nullopt;
                            const Slot mother = herd.slot_of(value_of(all, col::mother, slot));
                            if (mother == no_slot || herd[col::alive][mother] == 0)
                                return std::nullopt;
                            const Vec2 place = herd[col::position][mother];
                            const float sight_m = herd.own(
                                context.conditions.species[herd[col::species][slot]].sight_m, slot);
                            return length(place - herd[col::position][slot]) <= sight_m
                                       ? std::optional(place)
                                       : std::nullopt;
                        });
}

void add_life_phases(Schedule& schedule) {
    if (!schedule.model().has_births) return;
    const Phases::Filter breeders = schedule.walkers_with<LifeCycle>();
    for (const Species& species : schedule.settings().conditions().species) {
        for (std::size_t row = 0; row < genes_of(species).size(); ++row) {
            schedule.use(col::breeding_values, row, std::to_string(row));
            schedule.use(col::mates_values, row, std::to_string(row));
        }
    }
    schedule.look_as_far_as([](const Species& species) {
        const auto* const life = species.modules.find<LifeCycle>();
        return life != nullptr ? std::max(species.sight_m.most(), life->mate_m.most()) : 0;
    });
    // An outside brain says where its own animals go.
    const auto followers = [breeders](const Cohort& cohort) {
        return breeders(cohort) && cohort.brain != outside_brain;
    };
    schedule.at(Hook::start).once("lives", start_lives);
    schedule.at(Hook::sense).for_cohorts("lives", court, breeders);
    schedule.at(Hook::act).for_cohorts("lives", follow_leaders, followers);
    schedule.at(Hook::move).for_cohorts("lives", spend_reserves, breeders);
    schedule.at(Hook::renew).once("lives", age_animals);
    schedule.at(Hook::renew).once("lives", renew_herd);
}

}  // namespace

extern const Module generations_module{.species_element = "life",
                                       .read_scenario = read_founders,
                                       .complete_scenario = complete_founders,
                                       .read_species = read_life,
                                       .vary_traits = read_heredity,
                                       .add_senses = add_life_senses,
                                       .add_phases = add_life_phases};

}  // namespace skittish
