#pragma once

#include <tuple>

#include "body/crowd.hpp"

namespace skittish {

/// An animal that a search has found.
struct Nearby {
    Slot slot;
    AnimalId id;
    Vec2 offset;
    float distance_m;
};

/// Replaces `found` with up to `count` living animals on the ground that are within `range_m` of
/// `from`, and for which `wanted(nearby)` holds. The nearest comes first, and of two as near, the
/// lower id. The search widens until it has enough, so its cost does not grow with the herd.
void find_nearest(const Crowd& crowd, std::span<const AnimalId> ids, Vec2 from, float range_m,
                  std::size_t count, const auto& wanted, std::vector<Nearby>& found) {
    constexpr float first_m = 5;
    found.clear();
    for (float within_m = 0; found.size() < count && within_m < range_m;) {
        within_m = std::min(std::max(3 * within_m, first_m), range_m);
        found.clear();
        crowd.for_each_in(Box::around(from).grown(within_m + Crowd::rounding_m),
                          [&](const Crowd::Part& part, std::size_t item) {
                              const Vec2 offset = part.position[item] - from;
                              const Slot slot = part.slots[item];
                              const Nearby nearby{slot, ids[slot], offset, length(offset)};
                              if (nearby.distance_m < within_m && wanted(nearby))
                                  found.push_back(nearby);
                          });
    }
    const auto last = found.begin() + static_cast<std::ptrdiff_t>(std::min(count, found.size()));
    std::ranges::partial_sort(found, last, {}, [](const Nearby& nearby) {
        return std::tuple(nearby.distance_m, nearby.id);
    });
    found.erase(last, found.end());
}

/// The same, for the others that the animal in `slot` can see: those that nothing hides.
void find_nearest_in_sight(const Context& context, const Crowd& crowd, const auto& herd, Slot slot,
                           float range_m, std::size_t count, const auto& wanted,
                           std::vector<Nearby>& found) {
    const Vec2 eye = herd[col::position][slot];
    const auto is_seen = [&](const Nearby& other) {
        return other.slot != slot && wanted(other) &&
               !context.hides(eye, herd[col::position][other.slot]);
    };
    find_nearest(crowd, herd.ids(), eye, range_m, count, is_seen, found);
}

}  // namespace skittish
