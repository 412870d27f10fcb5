// Animals that cannot do what the file gives them to do.
#include <fmt/core.h>

#include <set>

#include "common/text.hpp"
#include "world/scenario/review/review.hpp"

namespace skittish::review {
namespace {

void warn_of_idle_goals(const Model& model, std::span<const xml::Element> elements,
                        Warnings& warnings) {
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const Group& group = model.groups[i];
        const brain::Program& program = model.settings.brains().at(group.brain);
        if (group.goals.empty() || program.may_choose(Action::travel)) continue;
        warnings.add(elements[i].location(),
                     "this animal's brain has no action \"travel\", so it will not go to its goal");
    }
}

void warn_of_idle_hunters(const Model& model, std::span<const xml::Element> elements,
                          Warnings& warnings) {
    const std::vector<Species>& all = model.settings.conditions().species;
    std::set<std::uint8_t> present;
    for (const Group& group : model.groups) present.insert(group.species);
    for (const std::uint8_t number : present) {
        const Species& hunter = all[number];
        std::vector<std::string_view> grazers;
        for (const std::uint8_t other : present) {
            if (all[other].diet == Diet::grass) grazers.emplace_back(all[other].name);
        }
        if (hunter.diet != Diet::meat || grazers.empty() ||
            std::ranges::any_of(present, [&](std::uint8_t other) { return hunter.prey[other]; }))
            continue;
        const auto group = std::ranges::find(model.groups, number, &Group::species);
        warnings.add(elements[static_cast<std::size_t>(group - model.groups.begin())].location(),
                     fmt::format("{0} has no prey here, since {0}.hunting.prey does not name {1}",
                                 excerpt(hunter.name), one_of(grazers)));
    }
}

}  // namespace

void of_roles(const ScenarioFile& file, const Model& model) {
    warn_of_idle_goals(model, file.groups, *file.warnings);
    warn_of_idle_hunters(model, file.groups, *file.warnings);
}

}  // namespace skittish::review
