#include "world/modules/herding/herding.hpp"

#include <ranges>

#include "world/module.hpp"
#include "world/scenario/elements.hpp"
#include "world/schedule.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

using Eyeing = View<Reads<col::position, col::velocity, col::mover, col::alive>,
                    Writes<col::charge_count, col::charge_centre, col::charge_velocity,
                           col::charge_radius_m, col::charge_stray, col::folded>>;

/// All the prey in sight count as one flock, in the order of their ids. A dog that uses routes also
/// hears those that are close behind a wall.
std::vector<Slot> flock_in_sight(const Context& context, const Eyeing& herd, const Census& census,
                                 Slot dog, const Species& species) {
    const Vec2 eye = herd[col::position][dog];
    const float sight_m = Light(context, species).dims(species.sight_m, herd, dog);
    const float earshot_m = context.rules().routes ? 40 : 0;
    std::vector<Slot> seen;
    for (std::size_t other = 0; other < census.living.size(); ++other) {
        if (!species.hunts(context.conditions.species[other])) continue;
        for (const Slot slot : census.living[other]) {
            const Vec2 place = herd[col::position][slot];
            if (herd[col::mover][slot] != Mover::wings &&
                length_squared(place - eye) < square(sight_m) &&
                (length(place - eye) < earshot_m || !context.hides(eye, place)))
                seen.push_back(slot);
        }
    }
    std::ranges::sort(seen, {}, [&](Slot slot) { return herd.id(slot); });
    return seen;
}

void sum_up_flock(const Eyeing& herd, Slot dog, std::span<const Slot> flock) {
    const float share = 1 / static_cast<float>(flock.size());
    Vec2 centre;
    Vec2 velocity;
    for (const Slot slot : flock) {
        centre = centre + herd[col::position][slot] * share;
        velocity = velocity + herd[col::velocity][slot] * share;
    }
    float radius_m = 0;
    float farthest_m = -1;
    for (const Slot slot : flock) {
        const float distance_m = length(herd[col::position][slot] - centre);
        radius_m += distance_m * share;
        if (distance_m <= farthest_m) continue;
        farthest_m = distance_m;
        herd[col::charge_stray].set(dog, herd[col::position][slot]);
    }
    herd[col::charge_centre].set(dog, centre);
    herd[col::charge_velocity].set(dog, velocity);
    herd[col::charge_radius_m][dog] = radius_m;
}

void eye_flock(const Context& context, const Eyeing& herd, const Cohort& cohort,
               const Census& census, const Model& model) {
    const Species& species = context.conditions.species[cohort.species];
    const auto* const fold = model.modules.find<Fold>();
    for (Slot dog = cohort.begin; dog < cohort.end; ++dog) {
        herd[col::charge_count][dog] = 0;
        if (herd[col::alive][dog] == 0) continue;
        const std::vector<Slot> flock = flock_in_sight(context, herd, census, dog, species);
        const auto is_folded = [&](Slot slot) {
            return fold != nullptr && fold->holds(herd[col::position][slot]);
        };
        herd[col::charge_count][dog] = static_cast<std::uint32_t>(flock.size());
        herd[col::folded][dog] = !flock.empty() && std::ranges::all_of(flock, is_folded) ? 1 : 0;
        if (!flock.empty()) sum_up_flock(herd, dog, flock);
    }
}

float straying(const Context& context, const Charge& herd, Slot dog) {
    if (herd[col::charge_count][dog] == 0) return 0;
    const float slack_m = style_of(context, herd, dog).slack_m;
    const float allowed_m = slack_m * std::sqrt(static_cast<float>(herd[col::charge_count][dog]));
    return std::min(
        0.5F * length(herd[col::charge_stray][dog] - herd[col::charge_centre][dog]) / allowed_m,
        1.0F);
}

float effort_needed(const Context& context, const Charge& herd, Slot dog) {
    const std::uint32_t flock = herd[col::charge_count][dog];
    return flock == 0 ? 0 : style_of(context, herd, dog).effort_for(flock);
}

/// The drive is done once a dog sees its flock in the fold, and none is outside, even out of its
/// sight.
void judge_drive(const Context& context,
                 const View<Reads<col::position, col::alive, col::folded>>& herd,
                 const Census& census, const Bands& bands, const Fold& fold, Ending& ending) {
    const auto any_animal = [&](const auto& of_cohort, const auto& holds) {
        return bands.any(std::ranges::any_of(census.cohorts, [&](const Cohort& cohort) {
            return of_cohort(cohort) &&
                   std::ranges::any_of(std::views::iota(cohort.begin, cohort.end), holds);
        }));
    };
    const std::vector<Species>& species = context.conditions.species;
    ending.done = std::ranges::any_of(context.reach.species(), [&](std::uint8_t dogs) {
        const auto are_dogs = [&](const Cohort& cohort) { return cohort.species == dogs; };
        const auto are_worked = [&](const Cohort& cohort) {
            return cohort.mover != Mover::wings && species[dogs].hunts(species[cohort.species]);
        };
        return species[dogs].modules.find<Herding>() != nullptr &&
               any_animal(are_dogs, [&](Slot dog) { return herd[col::folded][dog] > 0; }) &&
               !any_animal(are_worked, [&](Slot slot) {
                   return herd[col::alive][slot] != 0 && !fold.holds(herd[col::position][slot]);
               });
    });
}

void read_fold(const ScenarioFile& file, Model& model) {
    const xml::Element element = file.root.child("fold");
    Fold fold{read_point(element, "x", "y")};
    element.read("radius", fold.radius_m, radii);
    if (element.present()) {
        model.modules.edit<Fold>() = fold;
        model.kept_clear.push_back({fold.centre, fold.radius_m});
    }
    constexpr auto endings = std::to_array<std::string_view>({"time", "folded"});
    model.until_done = file.root.choice("until", endings) == 1;
    if (model.until_done && !element.present())
        file.root.fail("until", "expected a <fold> in the scenario");
}

void read_herding(const xml::Element& root, Species& species) {
    const xml::Element element = root.child("herding");
    if (!element.present()) return;
    if (species.diet != Diet::meat)
        element.fail(
            {}, "expected this only where the diet is meat, since a flock must fear its herder");
    auto& herding = species.modules.edit<Herding>();
    element.read("behind", herding.behind_m, {0, 1000, "metres"});
    element.read("slack", herding.slack_m, {0.01, 1000, "metres"});
    element.read("lead", herding.lead_s, {0, 60, "seconds"});
    element.read("eagerness", herding.eagerness_per_s, {0, 100, "a rate a second"});
    element.read("weave", herding.weave_degrees, {0, 180, "degrees"});
    element.read("weave-time", herding.weave_s, {0.01, 1e9, "seconds"});
    element.read("light-flock", herding.light_flock, {1, limits::animals, "animals"});
}

void add_herding_senses(Senses& senses) {
    senses.add("stray", straying);
    senses.add("effort", effort_needed);
    senses.add("flock-heard", [](const Context& context, const Charge& herd, Slot dog) {
        return context.rules().routes && herd[col::charge_count][dog] > 0 ? 1.0F : 0.0F;
    });
    senses.report<col::folded>("folded");
    senses.add_landmark("fold", [](const Model& model, Slot /*slot*/) {
        const auto* const fold = model.modules.find<Fold>();
        return fold != nullptr ? std::optional(fold->centre) : std::nullopt;
    });
    senses.add_landmark("charge", [](const Charge& herd, Slot dog) {
        return herd[col::charge_count][dog] > 0 ? std::optional(herd[col::charge_centre][dog])
                                                : std::nullopt;
    });
    senses.add_landmark("stray", [](const Charge& herd, Slot dog) {
        return herd[col::charge_count][dog] > 0 ? std::optional(herd[col::charge_stray][dog])
                                                : std::nullopt;
    });
}

void add_herding_phases(Schedule& schedule) {
    if (schedule.may_choose(Action::collect))
        schedule.at(Hook::act).for_action(Action::collect, collect_strays);
    if (schedule.may_choose(Action::drive))
        schedule.at(Hook::act).for_action(Action::drive, drive_flock);
    std::vector<bool> herds;
    for (const Species& species : schedule.settings().conditions().species)
        herds.push_back(species.modules.find<Herding>() != nullptr);
    if (std::ranges::count(herds, true) == 0) return;
    schedule.at(Hook::sense)
        .for_cohorts("predators and prey", eye_flock, [herds](const Cohort& cohort) {
            return herds[cohort.species] && cohort.mover != Mover::script;
        });
    const bool routes = schedule.settings().conditions().rules.routes;
    if (routes) schedule.at(Hook::act).once("errands", run_round_barriers);
    if (schedule.model().modules.find<Fold>() == nullptr) return;
    if (routes) schedule.at(Hook::sense).once("errands", plan_drive);
    schedule.at(Hook::end).once("checks", judge_drive);
}

}  // namespace

extern const Module herding_module{.scenario_element = "fold",
                                   .species_element = "herding",
                                   .read_scenario = read_fold,
                                   .read_species = read_herding,
                                   .add_senses = add_herding_senses,
                                   .add_phases = add_herding_phases};

}  // namespace skittish
