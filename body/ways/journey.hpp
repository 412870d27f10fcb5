#pragma once

#include <map>

#include "common/columns/herd.hpp"
#include "environment/routes.hpp"

namespace skittish {

/// Why an animal is going somewhere.
enum class Errand : std::uint8_t { goal, water, company };

/// An errand that cannot be walked in a straight line.
struct Journey {
    /// An individual whom the brain has refused to pass.
    struct Shunned {
        AnimalId id;
        Vec2 place;  ///< when the route was planned
        float unseen_s = 0;
    };

    Route route;  ///< empty if there is none
    std::vector<Shunned> shunned;
    Vec2 planned_from;
    Vec2 planned_to;
    bool stale = true;
};

/// The journeys of the animals that this band owns.
struct Journeys {
    std::map<std::pair<AnimalId, Errand>, Journey> all;

    /// Null if the way is plain.
    [[nodiscard]] const Journey* find(AnimalId id, Errand errand) const {
        const auto found = all.find({id, errand});
        return found == all.end() ? nullptr : &found->second;
    }

    [[nodiscard]] bool has_any(AnimalId id) const {
        const auto first = all.lower_bound({id, Errand::goal});
        return first != all.end() && first->first.first == id;
    }

    /// Puts those of the animals `ids`, which are in rising order, in a chunk that holds the same
    /// animals' columns.
    void save(std::span<const AnimalId> ids, Chunk& chunk) const;
    /// Adds those in a chunk. Throws Malformed.
    void restore(const Chunk& chunk);
    void keep_only_those_of(const Herd& herd) {
        std::erase_if(
            all, [&](const auto& entry) { return herd.slot_of(entry.first.first) == no_slot; });
    }
    void forget(AnimalId id) {
        all.erase(all.lower_bound({id, Errand::goal}), all.upper_bound({id, Errand::company}));
    }
};

}  // namespace skittish
