#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include "common/text.hpp"
#include "lab/tracks/logbook/logbook.hpp"

namespace skittish::lab {
namespace {

/// The same for 1, 01 and 1.0, and for Queen and QUEEN.
std::string loosely(std::string_view name) {
    if (const auto number = parse_count(name)) return std::to_string(*number);
    std::string key = lower_case(name);
    for (std::size_t at = 0; (at = key.find("\u00a0", at)) != std::string::npos;)
        key.replace(at, 2, " ");
    return key;
}

/// "dog" for the ids dog and Dog_2.
std::string kind_in_id(const std::string& name) {
    const std::string stem = lower_case(name.substr(0, name.find_last_not_of("0123456789_- ") + 1));
    return is_animal_name(stem) ? stem : "";
}

void give_kinds(std::vector<Tracks::Animal>& animals, const TrackHints& hints) {
    std::map<std::string, std::string> spellings;
    std::map<std::string, std::string> kinds_by_name;
    for (Tracks::Animal& animal : animals) {
        if (animal.kind.empty()) continue;
        animal.kind = spellings.try_emplace(loosely(animal.kind), animal.kind).first->second;
        kinds_by_name.try_emplace(animal.name, animal.kind);
    }
    bool default_is_taken = !spellings.empty() || hints.default_kind.empty();
    for (Tracks::Animal& animal : animals) {
        if (!animal.kind.empty()) continue;
        const auto known = kinds_by_name.find(animal.name);
        animal.kind = known != kinds_by_name.end() ? known->second : kind_in_id(animal.name);
        default_is_taken = default_is_taken || animal.kind == lower_case(hints.default_kind);
    }
    for (Tracks::Animal& animal : animals) {
        if (animal.kind.empty()) animal.kind = default_is_taken ? "animal" : hints.default_kind;
    }
}

/// A kind that no animal has more than a tenth of the time is a slip for the animal's usual one.
void mend_kinds(Logbook& book) {
    std::vector<Tracks::Animal>& animals = book.survey.animals;
    std::vector<std::size_t> fixes(animals.size());
    for (const TimedSighting& entry : book.entries) ++fixes[entry.sighting.animal];
    std::unordered_map<std::string_view, std::size_t> usual;
    for (std::size_t i = 0; i < animals.size(); ++i) {
        std::size_t& best = usual.try_emplace(animals[i].name, i).first->second;
        if (fixes[i] > fixes[best]) best = i;
    }
    std::set<std::string> real_kinds;
    for (std::size_t i = 0; i < animals.size(); ++i) {
        if (10 * fixes[i] > fixes[usual[animals[i].name]]) real_kinds.insert(animals[i].kind);
    }
    for (Tracks::Animal& animal : animals) {
        if (real_kinds.contains(animal.kind) || is_animal_name(animal.kind)) continue;
        const std::string& meant = animals[usual[animal.name]].kind;
        book.survey.notes.push_back(
            fmt::format("the kind \"{}\" taken as {}", excerpt(animal.kind), excerpt(meant)));
        animal.kind = meant;
    }
}

/// For each group, whether two of its members are in different places at one time.
std::vector<bool> find_clashes(const Logbook& book, const std::vector<AnimalId>& group_of) {
    std::vector<std::size_t> sizes(group_of.size());
    for (const AnimalId group : group_of) ++sizes[group];
    std::vector<TimedSighting> doubtful;
    std::ranges::copy_if(
        book.entries, std::back_inserter(doubtful),
        [&](const TimedSighting& entry) { return sizes[group_of[entry.sighting.animal]] > 1; });
    const auto when = [&](const TimedSighting& entry) {
        return std::pair(group_of[entry.sighting.animal], entry.time_us);
    };
    std::ranges::sort(doubtful, {}, when);
    std::vector<bool> clashes(group_of.size());
    for (std::size_t i = 1; i < doubtful.size(); ++i) {
        const Sighting& a = doubtful[i - 1].sighting;
        const Sighting& b = doubtful[i].sighting;
        if (when(doubtful[i - 1]) == when(doubtful[i]) && a.animal != b.animal &&
            distance(a.fix, b.fix) > 0)
            clashes[group_of[a.animal]] = true;
    }
    return clashes;
}

}  // namespace

void settle_animals(Logbook& book, const TrackHints& hints) {
    std::vector<Tracks::Animal>& animals = book.survey.animals;
    give_kinds(animals, hints);
    mend_kinds(book);

    // Numbers come first and in their order, so that the order of the rows does not matter.
    std::vector<std::pair<std::uint64_t, std::string>> keys;
    keys.reserve(animals.size());
    for (const Tracks::Animal& animal : animals) {
        keys.emplace_back(parse_count(animal.name).value_or(~std::uint64_t{0}),
                          loosely(animal.name) + '\0' + animal.kind);
    }
    std::vector<AnimalId> order(animals.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](AnimalId id) { return std::tie(keys[id], animals[id].name); });
    std::vector<AnimalId> group_of(animals.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool follows = i > 0 && keys[order[i]] == keys[order[i - 1]];
        group_of[order[i]] = follows ? group_of[order[i - 1]] : order[i];
    }

    const std::vector<bool> clashes = find_clashes(book, group_of);
    std::vector<Tracks::Animal> settled;
    std::vector<AnimalId> new_ids(animals.size());
    for (const AnimalId id : order) {
        const bool is_another = group_of[id] == id ||
                                (clashes[group_of[id]] && animals[id].name != settled.back().name);
        if (is_another) settled.push_back(std::move(animals[id]));
        new_ids[id] = static_cast<AnimalId>(settled.size() - 1);
    }
    animals = std::move(settled);
    for (TimedSighting& entry : book.entries)
        entry.sighting.animal = new_ids[entry.sighting.animal];
}

}  // namespace skittish::lab
