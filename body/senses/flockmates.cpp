#include "body/senses/senses.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/senses/flockmates.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

/// Cohesion pulls at full strength from this far off the neighbours' centre.
constexpr float full_pull_m = 3;
/// With fewer companions than this, an animal looks farther.
constexpr float company = 5;

/// Sums over all that a block sees, the animal itself included.
struct Sums {
    Real count;
    Real2 offset;
    Real2 velocity;
    Real2 pressure;
};

// A flockmate counts fully out to 0.87 of the radius, and then less and less. The soft edge lets a
// group stand in for its members with little error.
HWY_INLINE Sums sum_in(const Box& in_range, Real2 position, const Sightings& sightings,
                       Real radius_m, Real spacing_m, std::span<const Barrier* const> walls) {
    const Real radius_m2 = radius_m * radius_m;
    const Real edge_per_m2 = 4.0F / radius_m2;
    const Real spacing_m2 = spacing_m * spacing_m;
    Real count;
    Real2 offsets = everywhere({});
    Real2 velocity = offsets;
    Real2 pressure = offsets;
    const Span strips = sightings.strips_in(in_range);
    for (std::size_t strip = strips.begin; strip < strips.end; ++strip) {
        const Span near = sightings.items_in(strip, in_range);
        for (const Sightings::Group& group :
             std::span(sightings.groups).subspan(near.begin, near.size())) {
            const Real2 offset = everywhere(group.position) - position;
            const Real distance_m2 = dot(offset, offset);
            Real weight =
                positive(min((radius_m2 - distance_m2) * edge_per_m2, 1.0F)) * group.count;
            if (!walls.empty())
                weight = only(!hidden(walls, position, everywhere(group.position)), weight);
            const Real2 pull = offset * weight;
            count += weight;
            offsets += pull;
            velocity += everywhere(group.velocity) * weight;
            pressure += pull * positive(spacing_m2 - distance_m2);
        }
    }
    return {count, offsets, velocity, pressure * (1.0F / spacing_m2)};
}

HWY_INLINE Sums sum_sightings(const Block& block, const Sightings& sightings, float farthest_m,
                              Real radius_m, Real spacing_m, const Barriers& barriers,
                              std::vector<const Barrier*>& walls) {
    const Box in_range = block.bounds.grown(farthest_m);
    barriers.walls_in(in_range, walls);
    // With a constant span, the compiler leaves the walls out of the loop.
    return walls.empty() ? sum_in(in_range, block.position, sightings, radius_m, spacing_m, {})
                         : sum_in(in_range, block.position, sightings, radius_m, spacing_m, walls);
}

void see_near(const Context& context, const Glancing& herd, const Flock& flock, std::size_t species,
              std::size_t begin, std::size_t end) {
    const auto& flocking = context.conditions.species[species].flocking;
    const std::vector<Slot>& slots = flock.strips.slots;
    std::vector<const Barrier*> walls;
    for (Block block(flock.strips, begin, end); !block.done(); block.advance()) {
        const Real radius_m = block.own(herd, flocking.radius_m);
        const Real spacing_m = flocking.given_spacing_m.usual > 0
                                   ? block.own(herd, flocking.given_spacing_m)
                                   : min(radius_m, 7.0F);
        const Sums sums = sum_sightings(block, flock.sightings, flocking.radius_m.most(), radius_m,
                                        spacing_m, context.land.barriers, walls);
        const Real others = positive(sums.count - 1.0F);
        const Real share = only(others > 0.0F, 1.0F / max(others, 1.0F));
        const Real2 own_velocity = block.at.gather(herd[col::velocity], slots);
        block.at.scatter(others, herd[col::flockmates], slots);
        block.at.scatter(limited(sums.offset * (share / full_pull_m), 1.0F), herd[col::cohesion],
                         slots);
        block.at.scatter((sums.velocity - own_velocity) * share, herd[col::alignment], slots);
        // d (1 - d²/s²) peaks at 0.385 s, so one flockmate presses by 1 at most.
        block.at.scatter(limited(sums.pressure * (-2.6F / spacing_m), 1.0F), herd[col::spacing],
                         slots);
    }
}

void see_far(const Context& context, const Glancing& herd, const Flock& flock, std::size_t species,
             std::size_t begin, std::size_t end) {
    const Species& kind = context.conditions.species[species];
    const Light light(context, kind);
    const float farthest_m =
        std::max(kind.sight_m.most() * light.share_for(kind.night_sight.most()), 0.01F);
    std::vector<const Barrier*> walls;
    for (Block block(flock.strips, begin, end); !block.done(); block.advance()) {
        const Real longing =
            1.0F - block.at.gather(herd[col::flockmates], flock.strips.slots) / company;
        const Mask lonely = block.at.used() & (longing > 0.0F);
        Real2 lure{};
        if (any(lonely)) {
            const Real night = block.own(herd, kind.night_sight);
            const Real sight_m = max(
                block.own(herd, kind.sight_m) * (night + (1.0F - night) * light.level()), 0.01F);
            const Sums sums = sum_sightings(block, flock.sightings, farthest_m, sight_m, sight_m,
                                            context.land.barriers, walls);
            const Real2 centre = sums.offset * (1.0F / max(sums.count - 1.0F, 1.0F));
            lure = only(
                lonely,
                limited(centre * (1.0F / block.own(herd, kind.flocking.radius_m)), 1.0F) * longing);
        }
        block.at.scatter(lure, herd[col::lure], flock.strips.slots);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(see_near);
HWY_EXPORT(see_far);

void see_flockmates(const Context& context, const Glancing& herd, const Neighbours& neighbours) {
    for (std::size_t species = 0; species < neighbours.flocks.size(); ++species) {
        const Flock& flock = neighbours.flocks[species];
        if (flock.strips.size() == 0 || !context.glancing(context.conditions.species[species]))
            continue;
        context.threads.for_ranges(
            flock.strips.strip_count(), flock.strips.size(),
            [&](std::size_t begin, std::size_t end) {
                SKITTISH_KERNEL(context.simd, see_near)(context, herd, flock, species, begin, end);
                SKITTISH_KERNEL(context.simd, see_far)(context, herd, flock, species, begin, end);
            });
    }
}

}  // namespace skittish
#endif
