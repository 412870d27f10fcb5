#pragma once

#include <span>

#include "body/columns.hpp"
#include "body/species.hpp"
#include "world/modules/swarms/orders.hpp"

namespace skittish::flight {

using Emotions = View<Reads<col::emotions>>;

/// A swarm's mood, as it blends from one to the next.
struct MoodBlend {
    Mood mood = Mood::normal;  ///< the one that it is going to
    /// How much each mood's own rule counts. They total 1.
    std::array<float, mood_names.size()> shares{};
    Preset values;

    [[nodiscard]] float share(Mood of) const { return shares.at(index(of)); }
    [[nodiscard]] float operator[](Parameter which) const {
        return static_cast<float>(values[which]);
    }

    /// Takes the mood of the orders, or else that which the emotions of `members` call for.
    void choose(const Orders& orders, const Emotions& herd, std::span<const Slot> members);
    /// Goes toward that mood, and keeps the share `kept` of the way that is left.
    void advance(const Orders& orders, float kept);
};

}  // namespace skittish::flight
