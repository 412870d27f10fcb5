// A hunter that a crowd confuses, after Olson et al., "Predator confusion is sufficient to evolve
// swarming behaviour" (2013). Its chance of keeping its eye on the prey that it is about to strike
// is 1 / (1 + by · n), where n others of its prey stand near that one.
#include "body/senses/nearest.hpp"
#include "common/maths/random.hpp"
#include "world/module.hpp"
#include "world/schedule.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

/// A species' <confusion>.
struct Confusion {
    Trait by = 1;
    Trait radius_m = 5;
    Trait lasts_s = 3;
};

constexpr col::Of<"confusion.left", float> confused_for_s{"s", bounds::positive, Keep::lasting};
/// The prey that it has picked out of the crowd, and need not pick out again.
constexpr col::Of<"confusion.picked", AnimalId> picked_out{"", bounds::animal, Keep::lasting,
                                                           no_animal};

void lose_prey(const Context& context, const View<Writes<confused_for_s, col::prey>>& herd,
               const Cohort& cohort) {
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        float& left_s = herd[confused_for_s][slot];
        left_s = std::max(left_s - context.dt_s(), 0.0F);
        if (left_s > 0) herd[col::prey][slot] = no_animal;
    }
}

using Striking =
    View<Urged, Reads<col::species, col::action, col::position, col::velocity, col::radius_m>,
         Writes<confused_for_s, picked_out, col::prey>>;

/// Whether catch_prey might take the prey at the end of this tick.
bool may_strike(const Context& context, const Striking& herd, const Species& hunter, Slot slot,
                Slot prey) {
    constexpr float margin_m = 1;  // for both to speed up in
    const float closing_m_per_s =
        length(herd[col::velocity][slot]) + 3 * length(herd[col::velocity][prey]);
    return length(herd[col::position][prey] - herd[col::position][slot]) <
           herd[col::radius_m][slot] + herd[col::radius_m][prey] +
               herd.own(hunter.hunting.reach_m, slot) + closing_m_per_s * context.dt_s() + margin_m;
}

void pick_out_prey(const Context& context, const Striking& herd, const Cohort& cohort,
                   const Neighbours& neighbours) {
    const Species& hunter = context.conditions.species[cohort.species];
    const auto& confusion = hunter.modules.get<Confusion>();
    std::vector<Nearby> crowd;
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        AnimalId& picked = herd[picked_out][slot];
        const Slot prey = herd.slot_of(herd[col::prey][slot]);
        if (herd[col::action][slot] != Action::chase || prey == no_slot) {
            picked = no_animal;
            continue;
        }
        if (picked == herd.id(prey) || !may_strike(context, herd, hunter, slot, prey)) continue;
        const auto is_like_it = [&](const Nearby& other) {
            return other.slot != prey &&
                   hunter.hunts(context.conditions.species[herd[col::species][other.slot]]);
        };
        find_nearest(neighbours.crowd, herd.ids(), herd[col::position][prey],
                     herd.own(confusion.radius_m, slot), limits::watched, is_like_it, crowd);
        const float odds_against = herd.own(confusion.by, slot) * static_cast<float>(crowd.size());
        const float chance = draw(context.seed, Purpose::confusion, herd.id(slot), context.tick)[0];
        picked = chance * (1 + odds_against) < 1 ? herd.id(prey) : no_animal;
        if (picked != no_animal) continue;
        herd[confused_for_s][slot] = herd.own(confusion.lasts_s, slot);
        herd[col::prey][slot] = no_animal;
        follow_urge(herd, slot, {});
    }
}

void read_confusion(const xml::Element& root, Species& species) {
    const xml::Element element = root.child("confusion");
    if (!element.present()) return;
    if (species.diet != Diet::meat) element.fail({}, "expected this only where the diet is meat");
    auto& confusion = species.modules.edit<Confusion>();
    element.read("by", confusion.by, {0, 1000});
    element.read("radius", confusion.radius_m, {0, 100, "metres"});
    element.read("lasts", confusion.lasts_s, {0, 3600, "seconds"});
}

void add_confusion_senses(Senses& senses) {
    senses.add("confused", [](const View<Reads<confused_for_s>>& herd, Slot slot) {
        return herd[confused_for_s][slot] > 0 ? 1.0F : 0.0F;
    });
}

void add_confusion_phases(Schedule& schedule) {
    const Phases::Filter hunters = schedule.walkers_with<Confusion>();
    if (!hunters) return;
    schedule.look_as_far_as([](const Species& species) {
        const auto* const confusion = species.modules.find<Confusion>();
        return confusion != nullptr ? species.sight_m.most() + confusion->radius_m.most() : 0;
    });
    schedule.at(Hook::sense).for_cohorts("predators and prey", lose_prey, hunters);
    schedule.at(Hook::act).for_cohorts("steering", pick_out_prey, hunters);
}

}  // namespace

extern const Module confusion_module{.species_element = "confusion",
                                     .read_species = read_confusion,
                                     .add_senses = add_confusion_senses,
                                     .add_phases = add_confusion_phases};

}  // namespace skittish
