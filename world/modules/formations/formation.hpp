#pragma once

#include <optional>
#include <vector>

#include "common/bag.hpp"
#include "common/maths/vec3.hpp"

#include "common/xml/reader.hpp"
#include "environment/shapes/layout.hpp"

namespace skittish {

/// A shape that a herd or a swarm makes for a while. docs/formations.md describes it.
struct Formation {
    std::string name;
    double at_s = 0;
    double morph_s = 0;  ///< over which the places glide from where the animals were
    double until_s = 0;
    std::vector<flight::Vec3> places;  ///< one for each animal; z is from `height_m`
    std::optional<float> height_m;     ///< or else halfway up the swarm's box
    bool upright = false;

    // What it takes to lay the places out again for another seed.
    std::optional<shapes::Polygon> outline;
    shapes::Seeding seeding{};
    float depth_m = 0;
    std::uint32_t variant = 0;
    [[nodiscard]] std::vector<flight::Vec3> places_for(std::uint64_t seed) const;

    /// Where a point is, to someone who faces the shape.
    [[nodiscard]] Vec2 in_view(flight::Vec3 point) const {
        return {point.x, upright ? point.z : point.y};
    }
};

/// Each group's formations, by the group's place in the scenario. It is in Model::modules.
struct Formations {
    std::vector<std::vector<Formation>> by_group;
};

inline std::span<const std::vector<Formation>> formations_in(const Bag& modules) {
    const auto* const formations = modules.find<Formations>();
    return formations != nullptr ? formations->by_group : std::span<const std::vector<Formation>>();
}

/// Those who are to make the formations, and where.
struct Performers {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    float radius_m = 0;  ///< of the widest
    bool flying = false;
    Vec2 centre;
    Box field;
};

/// Tells the reader what a group's <formation>s may say. Reading them has to wait for its species,
/// and a misspelt name should be reported first.
void declare_formations(const xml::Element& group);
/// Reads the <formation>s of a <herd> or a <swarm>, and lays out their places.
std::vector<Formation> read_formations(const xml::Element& group, const Performers& performers,
                                       std::uint64_t seed, Sources& sources);

}  // namespace skittish
