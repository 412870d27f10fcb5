#include "world/parts_in_use.hpp"

#include "world/brains.hpp"

namespace skittish {
namespace {

void use_glands(Schedule& schedule) {
    for (const Species& species : schedule.settings().conditions().species) {
        for (const std::size_t odour : species.gland_order) {
            for (const ColumnInfo* const column : std::initializer_list<const ColumnInfo*>{
                     &col::gland_quiet_s, &col::gland_wait_s, &col::scents, &col::relays_smelt})
                schedule.use(*column, odour, std::string(odour_names.at(odour)));
        }
    }
}

void use_traits(Schedule& schedule) {
    for (const Species& species : schedule.settings().conditions().species) {
        for (std::size_t row = 0; row < species.traits.size(); ++row)
            schedule.use(col::traits, row, std::to_string(row));
    }
}

void use_stimuli(Schedule& schedule) {
    schedule.look_as_far_as([](const Species& species) {
        return attention_kept_within * species.attention.range_m.most();
    });
    for (std::size_t stimulus = 0; stimulus < stimulus_count; ++stimulus) {
        for (const ColumnInfo* const column : std::initializer_list<const ColumnInfo*>{
                 &col::noticed, &col::noticed_look, &col::noticed_deed, &col::noticed_near,
                 &col::on_route})
            schedule.use(*column, stimulus, std::to_string(stimulus + 1));
    }
}

Phases::Filter hunters_among(std::span<const Species> all) {
    std::vector<Diet> diets;
    for (const Species& species : all) diets.push_back(species.diet);
    return [diets](const Cohort& cohort) {
        return diets[cohort.species] == Diet::meat && cohort.mover != Mover::script;
    };
}

}  // namespace

PartsInUse parts_in_use(Schedule& schedule) {
    const Model& model = schedule.model();
    const Conditions& conditions = schedule.settings().conditions();
    const bool attention = schedule.reads("seen");
    const bool barriers = !model.land.barriers.all().empty() || !conditions.gates.empty();
    const auto has_goals = [](const Group& group) { return !group.goals.empty(); };
    const auto tires = [](const Species& species) { return species.stamina.has_value(); };

    schedule.start.use_columns(ParameterList<Newborn>());
    schedule.start.append(schedule.at(Hook::start));
    schedule.start.for_cohorts("intents", wake_brains);
    schedule.start.for_cohorts("intents", express_intents);
    const bool flock_places = schedule.reads("flock-bearing") || schedule.reads("flock-distance");
    if (flock_places)
        schedule.look_as_far_as([](const Species& species) {
            return std::max(species.sight_m.most(), species.flocking.radius_m.most());
        });
    wire_brains(schedule);
    use_glands(schedule);
    use_traits(schedule);
    if (attention) use_stimuli(schedule);
    return {.hunters = hunters_among(conditions.species),
            .bands = schedule.is_for_a_band(),
            .flock_places = flock_places,
            .attention = attention,
            .water = model.land.water_count() > 0,
            .goals = std::ranges::any_of(model.groups, has_goals),
            .routes = attention || barriers,
            .stamina = conditions.rules.stamina && std::ranges::any_of(conditions.species, tires),
            .starvation = conditions.rules.starvation || model.has_births};
}

}  // namespace skittish
