#pragma once

#include "body/context.hpp"
#include "world/modules/swarms/orders.hpp"

namespace skittish::flight {

/// The unseen point that a swarm follows.
struct Leader {
    Vec3 place;
    /// How long it has been on its path. This stands still while it is stopped or held.
    double travelled_s = 0;

    /// `swarm` tells one swarm's random path from another's.
    void advance(const Context& context, const Orders& orders, std::uint32_t swarm);
};

/// Where the leader's path is after `time_s`: its script, or else a loop through twenty random
/// points of the box.
Vec3 leaders_path(const Orders& orders, const Airspace& box, std::uint64_t seed,
                  std::uint32_t swarm, double time_s);

}  // namespace skittish::flight
