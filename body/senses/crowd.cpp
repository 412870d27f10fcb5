#include "body/senses/senses.hpp"
#include "common/os/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/senses/crowd.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

HWY_INLINE Real ranges_of(const Block& block, const Herd& herd,
                          const std::vector<Species>& species) {
    std::array<float, lane_count> ranges_m{};
    for (std::size_t lane = 0; lane < block.at.count; ++lane) {
        const AnimalId id = herd.crowd.ids[block.at.first + lane];
        ranges_m[lane] = species[herd.species[id]].flocking.separation_m;
    }
    return hn::LoadU(Tag{}, ranges_m.data());
}

// Each body within the separation radius R pushes by 1 - d/R. Unlike cohesion, this is exact.
void feel_strips(const Context& context, Herd& herd, std::size_t begin, std::size_t end) {
    const Strips& crowd = herd.crowd;
    const std::vector<Species>& species = context.conditions.species;
    // At least a little beyond touching, so that bodies which start in one place come apart.
    const float least_m = 2.5F * herd.widest_m;
    float longest_m = least_m;
    for (std::size_t kind = 0; kind < species.size(); ++kind) {
        if (!herd.flocks[kind].members.empty())
            longest_m = std::max(longest_m, species[kind].flocking.separation_m);
    }

    std::vector<const Barrier*> walls;
    Touchers touchers;
    for (Block block(crowd, begin, end); !block.done(); block.advance()) {
        const Real own_radius_m = block.at.load(herd.crowd_radius_m);
        const Real per_range_m = 1.0F / max(ranges_of(block, herd, species), 2.5F * own_radius_m);
        context.land.barriers.walls_in(block.bounds.grown(longest_m), walls);

        Real2 push{};
        Real crowding;
        Real room_m = longest_m - herd.widest_m;
        for (const auto item : touchers.find(block, square(longest_m), longest_m)) {
            const auto other = static_cast<std::size_t>(item);
            const Real2 away = block.position - everywhere(crowd.position[other]);
            const Real distance_m2 = dot(away, away);
            Mask close = (distance_m2 > 0.0F) & (distance_m2 < square(longest_m));
            const Real distance_m = sqrt(distance_m2);
            room_m = select(close, min(room_m, distance_m - herd.crowd_radius_m[other]), room_m);
            if (!walls.empty())
                close = close & !hidden(walls, block.position, crowd.position[other]);
            const Real strength = only(close, positive(1.0F - distance_m * per_range_m));
            crowding += strength;
            push += away * only(close, strength / distance_m);
        }
        const Real clearance_m = room_m - own_radius_m;
        block.at.store(clearance_m, herd.crowd_clearance_m);
        block.at.scatter(clearance_m, herd.around.clearance_m, crowd.ids);
        block.at.scatter(push, herd.around.separation, crowd.ids);
        block.at.scatter(min(crowding, 1.0F), herd.sense(Sense::crowding), crowd.ids);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(feel_strips);

void feel_crowd(const Context& context, Herd& herd) {
    herd.crowd_clearance_m.resize(herd.crowd.size());
    parallel_ranges(herd.crowd.strip_count(), herd.crowd.size(),
                    [&](std::size_t begin, std::size_t end) {
                        HWY_DYNAMIC_DISPATCH(feel_strips)(context, herd, begin, end);
                    });
}

}  // namespace skittish
#endif
