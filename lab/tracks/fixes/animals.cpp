#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include "common/text.hpp"
#include "lab/text/unicode.hpp"
#include "lab/tracks/fixes/raw_fixes.hpp"
#include "lab/tracks/table/numbers.hpp"

namespace skittish::lab {
namespace {

/// Whether one letter was added, dropped, changed, or swapped with the next. A different digit is
/// never taken for a typing mistake.
bool is_one_slip_from(std::string_view a, std::string_view b) {
    if (std::max(a.size(), b.size()) < 3 || a == b) return false;
    for (; !a.empty() && !b.empty() && a.front() == b.front(); b.remove_prefix(1))
        a.remove_prefix(1);
    for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1)) a.remove_suffix(1);
    if (std::ranges::any_of(a, is_digit) || std::ranges::any_of(b, is_digit)) return false;
    const bool swapped = a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
    return swapped || (a.size() <= 1 && b.size() <= 1);
}

/// Finds a mistyped kind, such as "shep" in a file that also has "sheep".
void mend_misspelt_kinds(RawFixes& book, Warnings& warnings) {
    std::map<std::string, std::string> meant;
    std::vector<std::string> known;
    for (const Tracks::Animal& animal : book.stream.animals) {
        if (meant.try_emplace(animal.kind, animal.kind).second && is_animal_name(animal.kind))
            known.push_back(animal.kind);
    }
    for (auto& [kind, mended] : meant) {
        const std::string typed = loosely(kind);
        const auto near = std::ranges::find_if(known, [&](const std::string& name) {
            // Too many words are one letter from dog or cow.
            return (name.size() > 3 || typed.starts_with(lower_case(name))) &&
                   is_one_slip_from(typed, lower_case(name));
        });
        if (near == known.end() || is_animal_name(kind)) continue;
        mended = *near;
        warnings.add({book.stream.name},
                     fmt::format("the kind \"{}\" is taken as {}", excerpt(kind), mended));
    }
    for (Tracks::Animal& animal : book.stream.animals) animal.kind = meant[animal.kind];
}

/// An id that is seldom used, and one letter from a common one, was most likely mistyped.
void warn_of_misspelt_ids(const RawFixes& book, Warnings& warnings) {
    const std::vector<Tracks::Animal>& animals = book.stream.animals;
    constexpr std::size_t most_typed_by_hand = 500;
    if (animals.size() > most_typed_by_hand) return;
    std::vector<std::size_t> fixes(animals.size());
    for (const TimedSighting& entry : book.entries) ++fixes[entry.sighting.animal];
    for (std::size_t rare = 0; rare < animals.size(); ++rare) {
        for (std::size_t common = 0; common < animals.size(); ++common) {
            if (fixes[common] < 3 * fixes[rare] ||
                !is_one_slip_from(loosely(animals[rare].name), loosely(animals[common].name)))
                continue;
            warnings.add(
                {book.stream.name},
                fmt::format("\"{}\" is taken as an animal of its own, but may be a slip for {}",
                            excerpt(animals[rare].name), excerpt(animals[common].name)));
            break;
        }
    }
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
        const std::string key = loosely(animal.kind);
        const bool is_usual = is_animal_name(key) && !is_animal_name(animal.kind);
        animal.kind = spellings.try_emplace(key, is_usual ? key : animal.kind).first->second;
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

/// If no animal has a kind for more than a tenth of its fixes, that kind is taken as a mistake for
/// the animal's usual one. If the two kinds are one letter apart, the limit is a third.
void mend_kinds(RawFixes& book) {
    std::vector<Tracks::Animal>& animals = book.stream.animals;
    std::vector<std::size_t> fixes(animals.size());
    for (const TimedSighting& entry : book.entries) ++fixes[entry.sighting.animal];
    std::unordered_map<std::string_view, std::size_t> usual;
    for (std::size_t i = 0; i < animals.size(); ++i) {
        std::size_t& best = usual.try_emplace(animals[i].name, i).first->second;
        if (fixes[i] > fixes[best]) best = i;
    }
    std::set<std::string> real_kinds;
    for (std::size_t i = 0; i < animals.size(); ++i) {
        const std::size_t own = usual[animals[i].name];
        const std::size_t rarity = is_one_slip_from(animals[i].kind, animals[own].kind) ? 2 : 10;
        if (rarity * fixes[i] > fixes[own]) real_kinds.insert(animals[i].kind);
    }
    for (Tracks::Animal& animal : animals) {
        if (real_kinds.contains(animal.kind) || is_animal_name(animal.kind)) continue;
        const std::string& meant = animals[usual[animal.name]].kind;
        book.stream.notes.push_back(
            fmt::format("the kind \"{}\" taken as {}", excerpt(animal.kind), excerpt(meant)));
        animal.kind = meant;
    }
}

/// For each group, whether two of its members are in different places at one time.
std::vector<bool> find_clashes(const RawFixes& book, const std::vector<AnimalId>& group_of) {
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

std::string loosely(std::string_view name) {
    const bool is_ascii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; });
    std::string key = is_ascii ? lower_case(name) : to_utf8(case_folded(code_points(name)));
    if (const auto number = parse_count(key)) return std::to_string(*number);
    if (key.size() > 1 && key.ends_with('.')) key.pop_back();
    return key;
}

void settle_animals(RawFixes& book, const TrackHints& hints, Warnings& warnings) {
    std::vector<Tracks::Animal>& animals = book.stream.animals;
    give_kinds(animals, hints);
    mend_misspelt_kinds(book, warnings);
    mend_kinds(book);

    // Numbers come first and in their order, so that the order of the rows does not matter.
    std::vector<std::pair<std::uint64_t, std::string>> keys;
    keys.reserve(animals.size());
    for (const Tracks::Animal& animal : animals) {
        const std::string name = loosely(animal.name);
        keys.emplace_back(parse_count(name).value_or(~std::uint64_t{0}), name + '\0' + animal.kind);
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
    warn_of_misspelt_ids(book, warnings);
}

}  // namespace skittish::lab
