#include "server/restart.hpp"

namespace skittish {

Restart Restart::of(const Model& scenario) {
    return {scenario.seed, first_herd_of(scenario).value_or(FirstHerd{}).count};
}

std::optional<FirstHerd> first_herd_of(const Model& scenario) {
    // The groups are in the order of their elements.
    std::size_t number = 0;
    const xml::Node root = scenario_tree(scenario.recipe);
    for (const xml::Node& child : root.children) {
        if (child.name == "animal") ++number;
        if (child.name != "herd" && child.name != "swarm") continue;
        const Group& group = scenario.groups.at(number);
        return FirstHerd{child.name + ".count",
                         scenario.settings.conditions().species[group.species].name, group.count};
    }
    return std::nullopt;
}

std::shared_ptr<const Model> scenario_for(const Restart& restart, const Model& scenario) {
    Recipe recipe = scenario.recipe;
    const auto change = [&](const std::string& path, std::uint64_t value) {
        std::erase_if(recipe.overrides, [&](const Override& old) { return old.path == path; });
        recipe.overrides.push_back({path, std::to_string(value)});
    };
    if (restart.seed != scenario.seed) change("scenario.seed", restart.seed);
    if (const auto herd = first_herd_of(scenario); herd && restart.count != herd->count)
        change(herd->path, restart.count);
    return load_scenario(recipe);
}

}  // namespace skittish
