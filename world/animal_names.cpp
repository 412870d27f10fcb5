#include "world/animal_names.hpp"

#include <fmt/core.h>

#include "common/text.hpp"

namespace skittish {
namespace {

/// Whether each animal answers to `name`.
std::function<bool(AnimalId)> answers_to(const World& world, std::string_view name) {
    std::vector<std::string_view> known;
    for (const Species& species : world.settings().conditions().species)
        known.emplace_back(species.name);
    if (const auto species = index_of(known, name))
        return [&world, number = *species](AnimalId id) {
            return world.at(col::species, id) == number;
        };
    if (name == "all") return [](AnimalId /*id*/) { return true; };

    const std::size_t dash = name.find('-');
    const auto first = parse_count(name.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : parse_count(name.substr(dash + 1));
    if (!first || !last) {
        known.insert(known.end(), {"all", "an id", "a range such as 3-7"});
        throw InputError(
            fmt::format("no animal is called {}: {}", excerpt(name), expected_one_of(name, known)));
    }
    if (*last >= world.id_count()) {
        throw InputError(fmt::format("there is no animal {}; the world has {}, counted from 0",
                                     *last, world.id_count()));
    }
    return [low = *first, high = *last](AnimalId id) { return id >= low && id <= high; };
}

}  // namespace

std::vector<AnimalId> animals_named(const World& world, std::span<const std::string> names) {
    std::vector<bool> named(world.id_count());
    for (const std::string& name : names) {
        const auto answers = answers_to(world, name);
        bool found = false;
        for (AnimalId id = 0; id < named.size(); ++id) {
            if (world.born_with(id) == no_brain || !answers(id)) continue;
            named[id] = found = true;
        }
        if (!found) {
            throw InputError(
                fmt::format("{} stands for no animal with a brain here; one with "
                            "waypoints is scripted, and has none",
                            excerpt(name)));
        }
    }
    std::vector<AnimalId> ids;
    for (AnimalId id = 0; id < named.size(); ++id) {
        if (named[id]) ids.push_back(id);
    }
    return ids;
}

}  // namespace skittish
