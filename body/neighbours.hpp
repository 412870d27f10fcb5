#pragma once

#include "body/census.hpp"

namespace skittish {

/// What the members of a flock see of each other: single animals, and where they are crowded the
/// sums of those that stand close together.
struct Sightings : StripIndex {
    struct Group {
        Vec2 position;
        Vec2 velocity;
        float count;
    };
    std::vector<Group> groups;
};

/// The living animals of one species, by place.
struct Flock {
    /// These are sorted at each glance and sniff, and only followed between. A search at any other
    /// tick must give the same result in whatever order it meets them, and pass over the dead.
    Strips strips;
    Sightings sightings;
    std::uint64_t edition = 0;  ///< of the census that was sorted
};

/// The animals sorted by place, as they stood at the start of the tick. This is not state.
struct Neighbours {
    static constexpr float crowd_strip_m = 3;

    std::vector<Flock> flocks;  ///< by species
    Strips crowd;               ///< the walkers, finely sorted
    Column crowd_radius_m;      ///< in the order of `crowd`
    Strips carrion;
    std::uint64_t carrion_edition = 0;
};

/// Each walker's clearance again, in the order of Neighbours::crowd.
struct Clearances {
    Column metres;
};

/// Sorts the living by place. Every sense of other animals needs this first.
void index_neighbours(
    const Context& context,
    const View<Reads<col::position, col::velocity, col::radius_m, col::mover>>& herd,
    const Census& census, Neighbours& neighbours);

}  // namespace skittish
