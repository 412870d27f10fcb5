#include "body/senses/senses.hpp"
#include "common/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/senses/crowd.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

// Each body within the separation radius R pushes by 1 - d/R. Unlike cohesion, this is exact.
void feel_strips(const Context& context, Herd& herd, std::size_t begin, std::size_t end) {
    const Strips& crowd = herd.crowd;
    const std::vector<Species>& species = context.conditions.species;
    // At least a little beyond touching, so that bodies which start in one place come apart.
    const float least_m = 2.5F * herd.widest_m;
    float longest_m = least_m;
    for (const Species& kind : species) longest_m = std::max(longest_m, kind.flocking.separation_m);

    std::vector<const Barrier*> walls;
    for (std::size_t strip = begin; strip < end; ++strip) {
        for (std::size_t i = crowd.items(strip).begin; i < crowd.items(strip).end;
             i += lane_count) {
            const Block block(crowd, strip, i);
            const Real own_radius_m = block.at.load(herd.crowd_radius_m);
            std::array<float, lane_count> ranges_m{};
            for (std::size_t lane = 0; lane < block.at.count; ++lane) {
                ranges_m[lane] = species[herd.species[crowd.ids[i + lane]]].flocking.separation_m;
            }
            const Real range_m = max(hn::LoadU(Tag{}, ranges_m.data()), 2.5F * own_radius_m);
            const Box in_range = block.bounds.grown(longest_m);
            context.land.barriers.walls_in(in_range, walls);

            Real2 push{};
            Real crowding;
            Real clearance_m = longest_m - own_radius_m - herd.widest_m;
            const Span strips = crowd.strips_in(in_range);
            for (std::size_t other_strip = strips.begin; other_strip < strips.end; ++other_strip) {
                const Span near = crowd.items_in(other_strip, in_range);
                for (std::size_t j = near.begin; j < near.end; ++j) {
                    const Real2 away = block.position - everywhere(crowd.position[j]);
                    const Real distance_m2 = dot(away, away);
                    const Mask close = (distance_m2 > 0.0F) & (distance_m2 < longest_m * longest_m);
                    if (!any(close)) continue;
                    const Real distance_m = sqrt(distance_m2);
                    const Real gap_m = distance_m - own_radius_m - herd.crowd_radius_m[j];
                    clearance_m = select(close, min(clearance_m, gap_m), clearance_m);
                    const Mask felt = close & !hidden(walls, block.position, crowd.position[j]);
                    const Real strength = only(felt, positive(1.0F - distance_m / range_m));
                    crowding += strength;
                    push += only(felt, away * (strength / distance_m));
                }
            }
            block.at.scatter(push, herd.around.separation, crowd.ids);
            block.at.scatter(clearance_m, herd.around.clearance_m, crowd.ids);
            block.at.scatter(min(crowding, 1.0F), herd.sense(Sense::crowding), crowd.ids);
        }
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(feel_strips);

void feel_crowd(const Context& context, Herd& herd) {
    parallel_ranges(herd.crowd.strip_count(), herd.crowd.size(),
                    [&](std::size_t begin, std::size_t end) {
                        HWY_DYNAMIC_DISPATCH(feel_strips)(context, herd, begin, end);
                    });
}

}  // namespace skittish
#endif
