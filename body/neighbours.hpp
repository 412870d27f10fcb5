#pragma once

#include "body/crowd.hpp"
#include "common/bands.hpp"
#include "common/maths/strips.hpp"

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
    Strips strips;        ///< only at a glance or a sniff, unless sort_flocks is scheduled too
    Sightings sightings;  ///< only at a glance
};

struct Predator {
    Vec2 place;
    AnimalId id;
    Slot slot;
};

/// The animals sorted by place, as they stood at the start of the tick. This is not state.
struct Neighbours {
    std::vector<Presence> other_bands;
    Crowd crowd;
    std::vector<Flock> flocks;        ///< by species
    std::vector<Predator> predators;  ///< from the south
    Strips carrion;
    std::uint64_t carrion_edition = 0;
};

using Indexing = View<Reads<col::position, col::velocity>>;
/// Sorts all that this tick's senses need, but for the crowd.
void index_neighbours(const Context& context, const Indexing& herd, const Census& census,
                      Neighbours& neighbours);
/// Sorts the flocks that index_neighbours did not, for a sense that needs them at every tick.
void sort_flocks(const Context& context, const Indexing& herd, const Census& census,
                 Neighbours& neighbours);

}  // namespace skittish
