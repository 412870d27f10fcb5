// Growth, old age and decay, and what an animal spends on the way.
#include "world/modules/generations/life_cycle.hpp"

namespace skittish {
namespace {

/// A carcass has meat in proportion to the condition in which it died, so the starved have none.
void decay(const Context& context, const Ageing& herd, const LifeCycle& life, Census& census,
           Slot slot) {
    const float dead_for_s = herd[col::dead_for_s][slot] += beat_s(context);
    const float left = 1 - dead_for_s / herd.own(life.decays_s, slot);
    float& meat_s = herd[col::meat_s][slot];
    if (left > 0) {
        meat_s = std::min(meat_s,
                          left * condition_of(context, herd, slot) * meat_on(context, herd, slot));
        if (meat_s == 0) census.note_bare_carcass();
    } else {
        remove_animal(herd, census, slot);
    }
}

}  // namespace

float condition_of(const Context& context, const Fasting& herd, Slot slot) {
    const Species& species = context.conditions.species[herd[col::species][slot]];
    return static_cast<float>(
        std::max(1 - herd[col::fasted_s][slot] / herd.own(species.needs.starves_s, slot), 0.0));
}

// Length grows evenly until maturity. At like gaits, speed goes with the root of length.
void grow(const Context& context, const Growing& herd, Slot slot) {
    const Species& species = context.conditions.species[herd[col::species][slot]];
    const auto& life = species.modules.get<LifeCycle>();
    const float youth = std::max(1 - herd[col::age_s][slot] / herd.own(life.matures_s, slot), 0.0F);
    const float left = herd[col::growth_left][slot] =
        (1 - herd.own(life.newborn_size, slot)) * youth;
    herd[col::radius_m][slot] = herd.own(species.radius_m, slot) *
                                size_of(species, context.seed, herd.id(slot)) * (1 - left);
    herd[col::pace][slot] = herd[col::adult_pace][slot] * std::sqrt(1 - left);
}

void age_animals(const Context& context, const Ageing& herd, Census& census, DeathLog& deaths) {
    if (!ends_a_beat(context)) return;
    const float elapsed_s = beat_s(context);
    const std::size_t earlier = deaths.latest.size();
    for (const Cohort& cohort : census.cohorts) {
        const Species& species = context.conditions.species[cohort.species];
        if (!species.breeds || cohort.mover != Mover::legs) continue;
        const auto& life = species.modules.get<LifeCycle>();
        const bool has_costs =
            std::ranges::any_of(genes_of(species), [](const Gene& gene) { return gene.cost != 0; });
        for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
            if (herd[col::alive][slot] == 0) {
                decay(context, herd, life, census, slot);
                continue;
            }
            herd[col::age_s][slot] += elapsed_s;
            herd[col::wait_s][slot] = std::max(herd[col::wait_s][slot] - elapsed_s, 0.0F);
            if (has_costs)
                herd[col::fasted_s][slot] += elapsed_s * cost_of_genes(species, herd, slot);
            if (herd[col::growth_left][slot] > 0) grow(context, herd, slot);
            if (herd[col::age_s][slot] < herd[col::span_s][slot]) continue;
            kill_animal(context, herd, census, slot);
            deaths.add({herd.id(slot), cohort.species, Death::Cause::aged});
        }
    }
    deaths.sort_from(earlier);
}

void spend_reserves(const Context& context, const Spending& herd, const Cohort& cohort) {
    const Species& species = context.conditions.species[cohort.species];
    const auto& life = species.modules.get<LifeCycle>();
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        if (herd[col::alive][slot] == 0) continue;
        float rate = herd.own(life.running_cost, slot) * herd[col::running][slot];
        if (herd[col::posture][slot] == Posture::scanning)
            rate += herd.own(life.scanning_cost, slot);
        herd[col::fasted_s][slot] += rate * context.dt_s();
        for (std::size_t odour = 0; odour < pheromone_count && context.sniffing(); ++odour) {
            const std::optional<Gland>& gland = species.glands.at(odour);
            // A gland's wait is whole only in the sniff at which it puffed.
            if (gland && herd[col::gland_wait_s][odour][slot] == herd.own(gland->every_s, slot))
                herd[col::fasted_s][slot] += herd.own(life.puff_cost_s, slot) *
                                             herd.own(gland->molecules, slot) /
                                             Gland{}.molecules.usual;
        }
    }
}

}  // namespace skittish
