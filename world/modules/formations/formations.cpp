// How formations join a scenario and its ticks. After Dadova, "Force-based group formation
// control".
#include "world/module.hpp"
#include "world/modules/formations/control.hpp"
#include "world/modules/swarms/swarm.hpp"
#include "world/schedule.hpp"

namespace skittish {
namespace {

void declare_all_formations(const ScenarioFile& file, Model& /*model*/) {
    for (const xml::Element& group : file.groups) {
        if (group.name() != "animal") declare_formations(group);
    }
}

void lay_out_formations(const ScenarioFile& file, Model& model) {
    Formations formations;
    for (std::size_t i = 0; i < file.groups.size(); ++i) {
        const Group& group = model.groups[i];
        const Performers performers{group.first,
                                    group.count,
                                    model.settings.conditions().species[group.species].widest_m(),
                                    group.flying,
                                    group.centre,
                                    model.land.barriers.bounds()};
        formations.by_group.push_back(
            read_formations(file.groups[i], performers, model.seed, *file.sources));
        if (model.breeds(group) && !formations.by_group.back().empty())
            file.groups[i].fail({},
                                "expected no formation for a species with a <life>, since its "
                                "members come and go");
    }
    if (!std::ranges::all_of(formations.by_group, &std::vector<Formation>::empty))
        model.modules.edit<Formations>() = std::move(formations);
}

void start_formations(const Context& context, const Model& model, const Formations& planned,
                      FormationControls& controls) {
    for (std::size_t i = 0; i < model.groups.size(); ++i) {
        if (model.groups[i].count == 0 || planned.by_group[i].empty()) continue;
        const auto formations = std::make_shared<std::vector<Formation>>(planned.by_group[i]);
        for (Formation& formation : *formations) {
            if (context.seed != model.seed) formation.places = formation.places_for(context.seed);
        }
        controls.all.emplace_back(model.groups[i], formations);
    }
}

/// Halfway up a swarm's box, or 0 for a herd.
float middle_height_m(const Context& context, const Model& model, const Settings& settings,
                      const Group& group) {
    if (!group.flying) return 0;
    const auto earlier =
        std::count_if(model.groups.data(), &group, [](const Group& other) { return other.flying; });
    return flight::orders_in(settings)[static_cast<std::size_t>(earlier)]
        .airspace(context.land)
        .centre()
        .z;
}

void cue_formations(const Context& context, const Forming& herd, const Model& model,
                    const Settings& settings, FormationControls& controls) {
    for (FormationControl& control : controls.all)
        control.cue(context, herd, middle_height_m(context, model, settings, control.group()));
}

void add_formation_phases(Schedule& schedule) {
    if (schedule.model().modules.find<Formations>() == nullptr) return;
    schedule.look_everywhere();
    schedule.keep<FormationControls>();
    schedule.at(Hook::start).once("errands", start_formations);
    schedule.at(Hook::sense).once("errands", cue_formations);
}

}  // namespace

extern const Module formations_module{.read_scenario = declare_all_formations,
                                      .complete_scenario = lay_out_formations,
                                      .add_phases = add_formation_phases};

}  // namespace skittish
