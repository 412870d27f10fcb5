#pragma once

#include <optional>
#include <vector>

#include "common/maths/vec3.hpp"
#include "environment/landscape.hpp"
#include "world/modules/swarms/moods.hpp"

namespace skittish::flight {

/// The box that a swarm keeps to.
struct Airspace {
    Box plan;
    float floor_m = 0;
    float ceiling_m = 0;

    /// Each share is 0 at one side and 1 at the other.
    [[nodiscard]] Vec3 at(Vec3 shares) const {
        return {mixed(plan.low.x, plan.high.x, shares.x), mixed(plan.low.y, plan.high.y, shares.y),
                mixed(floor_m, ceiling_m, shares.z)};
    }
    [[nodiscard]] Vec3 centre() const { return at({0.5F, 0.5F, 0.5F}); }
    [[nodiscard]] Vec3 nearest(Vec3 point) const {
        return raised(plan.nearest(point.plan()), std::clamp(point.z, floor_m, ceiling_m));
    }
};

/// What a <swarm> says of its flight. Events may change any of it.
struct Orders {
    struct Waypoint {
        double time_s;
        Vec2 place;
        std::optional<float> z;  ///< or else halfway up the box
    };

    std::string name;  ///< what a path finds it by
    Presets presets;
    std::optional<Mood> mood;  ///< or else the swarm's emotions choose
    Adjustments adjustments;
    float blend_s = 2;

    Vec2 centre;
    std::optional<float> floor_m;  ///< or else the ground at the centre
    float unit_m = 0.04F;          ///< of Law's distances
    Vec3 size_m;

    bool stopped = false;
    std::optional<Vec3> held_at;
    std::vector<Waypoint> script;  ///< in place of the leader's random path

    [[nodiscard]] Preset preset(Mood of) const {
        return adjusted(presets.at(index(of)), adjustments);
    }
    /// The part of the box that is in the field.
    [[nodiscard]] Airspace airspace(const Landscape& land) const;
};

/// All but the values below.
Orders read_orders(const xml::Element& swarm, Sources& sources);
/// The mood, its adjustments, the blend and the leader, any of which can be changed by itself.
void read_order_values(const xml::Element& swarm, Orders& orders);

}  // namespace skittish::flight
