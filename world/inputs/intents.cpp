#include "world/inputs/intents.hpp"

#include <fmt/core.h>

#include "common/text.hpp"

namespace skittish {
namespace {

bool changes_nothing(const World& world, const Intent& intent) {
    const Herd& herd = world.herd();
    return world.minds().choice[intent.id] == index(intent.action) &&
           herd.course[intent.id] == intent.course &&
           std::ranges::equal(intent.emotions, herd.emotions, {}, {},
                              [&](const Column& emotion) { return emotion[intent.id]; });
}

bool could_be_meant(const Intent& intent) {
    return intent.action != Action::dead && index(intent.action) < action_names.size() &&
           length(intent.course) <= 1.001F * fastest_intent_m_per_s &&
           std::ranges::all_of(
               intent.emotions, [](float level) { return level >= 0 && level <= 1; });
}

/// Whether each animal answers to `name`.
std::function<bool(AnimalId)> answers_to(const World& world, std::string_view name) {
    std::vector<std::string_view> known;
    for (const Species& species : world.settings().conditions().species)
        known.emplace_back(species.name);
    if (const auto species = index_of(known, name))
        return
            [&world, number = *species](AnimalId id) { return world.herd().species[id] == number; };
    if (name == "all") return [](AnimalId /*id*/) { return true; };

    const std::size_t dash = name.find('-');
    const auto first = parse_count(name.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : parse_count(name.substr(dash + 1));
    if (!first || !last) {
        known.insert(known.end(), {"all", "an id", "a range such as 3-7"});
        throw InputError(
            fmt::format("no animal is called {}: {}", excerpt(name), expected_one_of(name, known)));
    }
    if (*last >= world.herd().size()) {
        throw InputError(fmt::format("there is no animal {}; the world has {}, counted from 0",
                                     *last, world.herd().size()));
    }
    return [low = *first, high = *last](AnimalId id) { return id >= low && id <= high; };
}

}  // namespace

Input input_of(const World& world, std::vector<Intent> intents) {
    std::erase_if(intents, [&](const Intent& intent) { return changes_nothing(world, intent); });
    std::ranges::sort(intents, {}, &Intent::id);
    Input input{world.tick(), std::string(Input::intents), {}, {}};
    Bytes columns;
    ByteWriter out(columns);
    for (const Intent& intent : intents) input.animals.push_back(intent.id);
    for (const Intent& intent : intents) out.put(intent.action);
    for (const Intent& intent : intents) out.put(intent.course.x);
    for (const Intent& intent : intents) out.put(intent.course.y);
    for (std::size_t emotion = 0; emotion < world.herd().emotions.size(); ++emotion) {
        for (const Intent& intent : intents) out.put(intent.emotions[emotion]);
    }
    input.text = text_of(columns);
    return input;
}

std::vector<Intent> intents_of(const World& world, const Input& input) {
    const std::size_t emotions = world.herd().emotions.size();
    if (input.text.size() != input.animals.size() * (1 + sizeof(float) * (2 + emotions)))
        throw InputError(fmt::format("the intents of tick {} have the wrong length", input.tick));
    std::vector<Intent> intents(input.animals.size());
    ByteReader in(bytes_of(input.text));
    for (std::size_t i = 0; i < intents.size(); ++i) intents[i].id = input.animals[i];
    for (Intent& intent : intents) intent.action = in.get<Action>();
    for (Intent& intent : intents) intent.course.x = in.get<float>();
    for (Intent& intent : intents) intent.course.y = in.get<float>();
    for (std::size_t emotion = 0; emotion < emotions; ++emotion) {
        for (Intent& intent : intents) intent.emotions.push_back(in.get<float>());
    }
    for (const Intent& intent : intents) {
        if (!world.minds().is_outside(intent.id) || !could_be_meant(intent)) {
            throw InputError(fmt::format("at tick {}, animal {} has an impossible intent",
                                         input.tick, intent.id));
        }
    }
    return intents;
}

std::vector<AnimalId> animals_named(const World& world, std::span<const std::string> names) {
    std::vector<bool> named(world.herd().size());
    for (const std::string& name : names) {
        const auto answers = answers_to(world, name);
        bool found = false;
        for (AnimalId id = 0; id < named.size(); ++id) {
            if (world.minds().born_with(id) == Minds::no_brain || !answers(id)) continue;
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
