#include "body/senses/senses.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/senses/crowd.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

HWY_INLINE Real ranges_of(const Block& block, const Crowding& herd,
                          const std::vector<Species>& species) {
    std::array<float, lane_count> ranges_m{};
    for (std::size_t lane = 0; lane < block.at.count; ++lane) {
        const Slot slot = block.strips->slots[block.at.first + lane];
        ranges_m[lane] = species[herd[col::species][slot]].flocking.separation_m;
    }
    return hn::LoadU(Tag{}, ranges_m.data());
}

// Each body within the separation radius R pushes by 1 - d/R. Unlike cohesion, this is exact.
void feel_strips(const Context& context, const Crowding& herd, const Neighbours& neighbours,
                 Clearances& clearances, std::size_t begin, std::size_t end) {
    const Strips& crowd = neighbours.crowd;
    const std::vector<Species>& species = context.conditions.species;
    const float widest_m = context.reach.widest_m;
    const float longest_m = context.reach.crowd_m();

    std::vector<const Barrier*> walls;
    Touchers touchers;
    for (Block block(crowd, begin, end); !block.done(); block.advance()) {
        const Real own_radius_m = block.at.load(neighbours.crowd_radius_m);
        const Real per_range_m = 1.0F / max(ranges_of(block, herd, species), 2.5F * own_radius_m);
        context.land.barriers.walls_in(block.bounds.grown(longest_m), walls);

        Real2 push{};
        Real crowding;
        Real room_m = longest_m - widest_m;
        for (const auto item : touchers.find(block, square(longest_m), longest_m)) {
            const auto other = static_cast<std::size_t>(item);
            const Real2 away = block.position - everywhere(crowd.position[other]);
            const Real distance_m2 = dot(away, away);
            Mask close = (distance_m2 > 0.0F) & (distance_m2 < square(longest_m));
            const Real distance_m = sqrt(distance_m2);
            room_m =
                select(close, min(room_m, distance_m - neighbours.crowd_radius_m[other]), room_m);
            if (!walls.empty())
                close = close & !hidden(walls, block.position, crowd.position[other]);
            const Real strength = only(close, positive(1.0F - distance_m * per_range_m));
            crowding += strength;
            push += away * only(close, strength / distance_m);
        }
        const Real clearance_m = room_m - own_radius_m;
        block.at.store(clearance_m, clearances.metres);
        block.at.scatter(clearance_m, herd[col::clearance_m], crowd.slots);
        block.at.scatter(push, herd[col::separation], crowd.slots);
        block.at.scatter(min(crowding, 1.0F), herd[col::crowding], crowd.slots);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(feel_strips);

void feel_crowd(const Context& context, const Crowding& herd, const Neighbours& neighbours,
                Clearances& clearances) {
    clearances.metres.resize(neighbours.crowd.size());
    context.threads.for_ranges(neighbours.crowd.strip_count(), neighbours.crowd.size(),
                               [&](std::size_t begin, std::size_t end) {
                                   SKITTISH_KERNEL(context.simd, feel_strips)(
                                       context, herd, neighbours, clearances, begin, end);
                               });
}

}  // namespace skittish
#endif
