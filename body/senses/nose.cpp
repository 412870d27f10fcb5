#include "body/senses/senses.hpp"
#include "common/maths/portable.hpp"
#include "common/parallel.hpp"

#ifndef SKITTISH_NOSE_TYPES
#define SKITTISH_NOSE_TYPES
namespace skittish {
namespace {

/// A cloud as one species' noses take it.
struct Whiff {
    const Cloud* cloud;
    float peak;      ///< in thresholds, after the receptor's gain
    float reach_m2;  ///< beyond this it is under a thousandth of the threshold
    Box bounds;
    Span strips;
};

/// One flock's noses for one odour, in the order of its strips.
struct Noses {
    Column z;
    Column sum;  ///< in thresholds
    Column strongest;
    Column relays;
};

}  // namespace
}  // namespace skittish
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/senses/nose.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

// Whiffs come youngest first, and so strongest first. A nose that is saturated takes no more.
void add_whiffs(std::span<const Whiff> whiffs, const Strips& strips, std::size_t begin,
                std::size_t end, Noses& noses) {
    for (const Whiff& whiff : whiffs) {
        const Cloud& cloud = *whiff.cloud;
        const Span mine = whiff.strips.within(begin, end);
        for (std::size_t strip = mine.begin; strip < mine.end; ++strip) {
            const Span all = strips.items(strip);
            const Span near = strips.items_in(strip, whiff.bounds);
            // Always the same vectors of a strip, so that each load follows a store of its own
            // size.
            for (std::size_t i = near.begin - (near.begin - all.begin) % lane_count; i < near.end;
                 i += lane_count) {
                const Lanes at(i, all.end);
                const Real sum = at.load(noses.sum);
                const Real2 offset = at.load(strips.position) - everywhere(cloud.centre);
                const Real across_m2 = dot(offset, offset);
                const Mask open = at.used() & (sum < saturation) & (across_m2 < whiff.reach_m2);
                if (!any(open)) continue;
                const Real dz = at.load(noses.z) - cloud.z;
                const Real exponent =
                    -cloud.falloff_per_m2 * (across_m2 + dz * dz) - cloud.settling_per_m * dz;
                const Real share = only(open, whiff.peak * exp(clamp(exponent, -60.0F, 20.0F)));
                const Real strongest = at.load(noses.strongest);
                at.store(sum + share, noses.sum);
                at.store(max(share, strongest), noses.strongest);
                at.store(select(share > strongest, static_cast<float>(cloud.relays),
                                at.load(noses.relays)),
                         noses.relays);
            }
        }
    }
}

void report(const Noses& noses, const Strips& strips, Column& scent, Column& relays) {
    for (std::size_t i = 0; i < strips.size(); i += lane_count) {
        const Lanes at(i, strips.size());
        const Real level = receptor_level(at.load(noses.sum));
        at.scatter(level, scent, strips.ids);
        at.scatter(only(level > 0.0F, at.load(noses.relays)), relays, strips.ids);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {
namespace {

HWY_EXPORT(add_whiffs);
HWY_EXPORT(report);

std::vector<Whiff> whiffs_of(std::span<const Cloud> clouds, Odour odour, std::size_t smeller,
                             const std::vector<Species>& species, const Strips& strips) {
    constexpr float faintest = 1e-3F;
    const Nose& nose = species[smeller].nose;
    std::vector<Whiff> whiffs;
    for (const Cloud& cloud : clouds) {
        if (cloud.odour != odour) continue;
        OdourOrigin origin =
            cloud.species == smeller ? OdourOrigin::own_species : OdourOrigin::other_species;
        if (species[smeller].hunts(species.at(cloud.species))) origin = OdourOrigin::food;
        const float peak = std::min(cloud.peak * nose.gain(origin, odour) / nose.threshold, 1e25F);
        if (peak <= faintest) continue;
        const float reach_m2 =
            static_cast<float>(portable::log(peak / faintest)) / cloud.falloff_per_m2;
        const Box bounds = Box::around(cloud.centre).grown(std::sqrt(reach_m2));
        whiffs.push_back({&cloud, peak, reach_m2, bounds, strips.strips_in(bounds)});
    }
    return whiffs;
}

}  // namespace

void sniff(const Context& context, std::span<const Cloud> clouds, Herd& herd) {
    const std::vector<Species>& species = context.conditions.species;
    Noses noses;
    for (std::size_t smeller = 0; smeller < species.size(); ++smeller) {
        const Strips& strips = herd.flocks[smeller].strips;
        strips.gather(herd.bodies.z, noses.z);
        for (float& z : noses.z) z += species[smeller].height_m;
        for (std::size_t odour = 0; odour < pheromone_count; ++odour) {
            const std::vector<Whiff> whiffs =
                whiffs_of(clouds, static_cast<Odour>(odour), smeller, species, strips);
            for (Column* column : {&noses.sum, &noses.strongest, &noses.relays})
                column->assign(strips.size(), 0);
            parallel_ranges(strips.strip_count(), whiffs.empty() ? 0 : strips.size(),
                            [&](std::size_t begin, std::size_t end) {
                                HWY_DYNAMIC_DISPATCH(add_whiffs)(whiffs, strips, begin, end, noses);
                            });
            Column& scent = herd.senses.at(index(Sense::fear_scent) + odour);
            HWY_DYNAMIC_DISPATCH(report)(noses, strips, scent, herd.bodies.relays_smelt.at(odour));
        }
    }
}

}  // namespace skittish
#endif
