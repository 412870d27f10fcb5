#include "viewer/panels/tally.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "figure/words.hpp"
#include "viewer/world_view.hpp"

namespace skittish::viewer {
namespace {

/// An animal with no brain chooses no action, so it is counted by how it came to be there.
struct Census {
    std::array<std::uint32_t, action_names.size()> by_action{};
    std::uint32_t scripted = 0;
    std::uint32_t placed = 0;
};

/// "14 graze, 6 flee"
std::string describe(const Census& census) {
    std::string words;
    const auto add = [&](std::uint32_t count, std::string_view name) {
        if (count == 0) return;
        words += fmt::format("{}{} {}", words.empty() ? "" : ", ", with_commas(count),
                             figure::in_plain_words(name));
    };
    for (std::size_t action = 0; action < action_names.size(); ++action) {
        if (action != index(Action::dead))
            add(census.by_action.at(action), action_names.at(action));
    }
    add(census.scripted, "scripted");
    add(census.placed, "placed");
    add(census.by_action.at(index(Action::dead)), name_of(Action::dead));
    return words;
}

}  // namespace

std::vector<std::string> tally_of(const WorldView& world_view) {
    const std::vector<Species>& species = world_view.conditions().species;
    std::vector<Census> censuses(species.size());
    for (const AnimalId id : world_view.ids()) {
        Census& census = censuses[world_view.herd.species(id)];
        if (world_view.has_brain(id))
            ++census.by_action.at(index(world_view.action(id)));
        else
            ++(id < world_view.scenario.animals ? census.scripted : census.placed);
    }
    std::vector<std::string> lines;
    for (std::size_t kind = 0; kind < species.size(); ++kind) {
        if (const std::string doings = describe(censuses[kind]); !doings.empty())
            lines.push_back(fmt::format("{}: {}", species[kind].name, doings));
    }
    return lines;
}

}  // namespace skittish::viewer
