#include <bitset>

#include "body/senses/senses.hpp"

#ifndef SKITTISH_NOSE_TYPES
#define SKITTISH_NOSE_TYPES
namespace skittish {
namespace {

/// One flock's noses for one odour, in the order of `strips`. Clouds come youngest first, and so
/// strongest first, and a nose that is saturated takes no more.
struct Noses {
    const Strips* strips;
    Odour odour;
    Column per_fraction;  ///< thresholds for a mole fraction of 1, by the species that puffed
    /// If thresholds vary, `per_fraction` is for the lowest, and this scales it for each nose.
    Column keenness;
    Column z;
    Column sum;  ///< in thresholds
    Column strongest;
    Column relays;
};

/// A cloud as some noses smell it.
struct Whiff {
    const Cloud* cloud;
    float peak;  ///< in thresholds
    float reach_m2;
    Box bounds;
    Span strips;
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

/// It is quicker to offer a cloud to so few noses than to search among them.
constexpr std::size_t few_noses = 64;
constexpr std::size_t noses_in_cache = 16'384;

/// Adds a cloud to the noses `near`, which are among `all`.
HWY_INLINE void add_cloud(const Cloud& cloud, float peak, float reach_m2, Span near, Span all,
                          Noses& noses) {
    // Always the same vectors, so that each load follows a store of its own size.
    for (std::size_t i = near.begin - (near.begin - all.begin) % lane_count; i < near.end;
         i += lane_count) {
        const Lanes at(i, all.end);
        const Real sum = at.load(noses.sum);
        if (!any(sum < saturation)) continue;
        const Real2 offset = at.load(noses.strips->position) - everywhere(cloud.centre);
        const Real across_m2 = dot(offset, offset);
        const Mask open = at.used() & (sum < saturation) & (across_m2 < reach_m2);
        if (!any(open)) continue;
        const Real dz = at.load(noses.z) - cloud.z;
        const Real exponent =
            -cloud.falloff_per_m2 * (across_m2 + dz * dz) - cloud.settling_per_m * dz;
        Real share = only(open, peak * exp(clamp(exponent, -60.0F, 20.0F)));
        if (!noses.keenness.empty()) share = share * at.load(noses.keenness);
        const Real strongest = at.load(noses.strongest);
        at.store(sum + share, noses.sum);
        at.store(max(share, strongest), noses.strongest);
        at.store(select(share > strongest, static_cast<float>(cloud.relays), at.load(noses.relays)),
                 noses.relays);
    }
}

/// Lists the clouds that may be smelt in these strips, in their order.
void list_whiffs(std::span<const Cloud> clouds, std::size_t begin, std::size_t end,
                 const Noses& noses, std::vector<Whiff>& whiffs) {
    const Strips& strips = *noses.strips;
    const float south_m = strips.edge_m(begin) - Strips::rounding_m;
    const float north_m = strips.edge_m(end) + Strips::rounding_m;
    for (std::size_t first = 0; first < clouds.size(); first += lane_count) {
        const Lanes at(first, clouds.size());
        std::array<std::array<float, lane_count>, 3> parts{};
        for (std::size_t lane = 0; lane < at.count; ++lane) {
            const Cloud& cloud = clouds[first + lane];
            parts[0][lane] =
                cloud.odour == noses.odour ? cloud.peak * noses.per_fraction[cloud.species] : 0;
            parts[1][lane] = cloud.falloff_per_m2;
            parts[2][lane] = cloud.centre.y;
        }
        const Real peak = min(hn::LoadU(Tag{}, parts[0].data()), 1e25F);
        const Real reach_m2 =
            log(max(peak * (1 / faintest_scent), 1.0F)) / hn::LoadU(Tag{}, parts[1].data());
        const Real reach_m = sqrt(reach_m2);
        const Real y = hn::LoadU(Tag{}, parts[2].data());
        const auto peaks = unpacked(peak);
        const auto reaches_m2 = unpacked(reach_m2);
        const auto reaches_m = unpacked(reach_m);
        for (const std::size_t i : at.where((peak > faintest_scent) & (y + reach_m >= south_m) &
                                            (y - reach_m <= north_m))) {
            const std::size_t lane = i - first;
            const Box bounds = Box::around(clouds[i].centre).grown(reaches_m[lane]);
            whiffs.push_back({&clouds[i], peaks[lane], reaches_m2[lane], bounds,
                              strips.strips_in(bounds).within(begin, end)});
        }
    }
}

HWY_INLINE void add_whiff(const Whiff& whiff, Span rows, Noses& noses) {
    const Strips& strips = *noses.strips;
    for (std::size_t strip = rows.begin; strip < rows.end; ++strip) {
        const Span near = strips.items_in(strip, whiff.bounds, lane_count / 4);
        if (near.size() > 0)
            add_cloud(*whiff.cloud, whiff.peak, whiff.reach_m2, near, strips.items(strip), noses);
    }
}

void add_clouds(std::span<const Cloud> clouds, std::size_t begin, std::size_t end, Noses& noses) {
    const Strips& strips = *noses.strips;
    const Span mine{strips.starts[begin], strips.starts[end]};
    if (mine.size() == 0) return;
    thread_local std::vector<Whiff> whiffs;
    whiffs.clear();
    list_whiffs(clouds, begin, end, noses, whiffs);
    if (mine.size() <= few_noses) {
        for (const Whiff& whiff : whiffs)
            add_cloud(*whiff.cloud, whiff.peak, whiff.reach_m2, mine, mine, noses);
    } else if (mine.size() <= noses_in_cache) {
        for (const Whiff& whiff : whiffs) add_whiff(whiff, whiff.strips, noses);
    } else {
        // A block of strips takes all of its clouds while it is in the cache.
        const std::size_t height = (end - begin) * noses_in_cache / mine.size() + 1;
        std::vector<std::vector<Whiff>> blocks(end / height + 1);
        for (const Whiff& whiff : whiffs) {
            for (std::size_t block = whiff.strips.begin / height; block * height < whiff.strips.end;
                 ++block)
                blocks[block].push_back(whiff);
        }
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            for (const Whiff& whiff : blocks[block])
                add_whiff(whiff, whiff.strips.within(block * height, (block + 1) * height), noses);
        }
    }
}

void report_levels(const Noses& noses, std::size_t begin, std::size_t end, std::span<float> scent,
                   std::span<float> relays) {
    for (std::size_t i = begin; i < end; i += lane_count) {
        const Lanes at(i, end);
        const Real sum = at.load(noses.sum);
        if (!any(sum >= 1.0F)) continue;
        const Real level = receptor_level(sum);
        at.scatter(level, scent, noses.strips->slots);
        at.scatter(only(level > 0.0F, at.load(noses.relays)), relays, noses.strips->slots);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {
namespace {

HWY_EXPORT(add_clouds);
HWY_EXPORT(report_levels);

Noses noses_of(const Context& context, const Sniffing& herd, const Neighbours& neighbours,
               std::size_t smeller, Odour odour) {
    const std::vector<Species>& species = context.conditions.species;
    const Nose& nose = species[smeller].nose;
    Noses noses{&neighbours.flocks[smeller].strips, odour};
    for (std::size_t puffer = 0; puffer < species.size(); ++puffer) {
        OdourOrigin origin =
            puffer == smeller ? OdourOrigin::own_species : OdourOrigin::other_species;
        if (species[smeller].hunts(species[puffer])) origin = OdourOrigin::food;
        noses.per_fraction.push_back(nose.gain(origin, odour) / nose.threshold.least());
    }
    noses.strips->gather(herd[col::z], noses.z, context.threads);
    const std::vector<Slot>& slots = noses.strips->slots;
    const Trait height_m = species[smeller].height_m;
    for (std::size_t i = 0; i < noses.z.size(); ++i) noses.z[i] += herd.own(height_m, slots[i]);
    for (std::size_t i = 0; i < noses.z.size() && nose.threshold.varies(); ++i)
        noses.keenness.push_back(nose.threshold.least() / herd.own(nose.threshold, slots[i]));
    for (Column* column : {&noses.sum, &noses.strongest, &noses.relays})
        column->resize(noses.z.size());
    return noses;
}

void report(const Context& context, const Noses& noses, const Sniffing& herd) {
    const std::span scent = herd[col::scents][index(noses.odour)];
    const std::span relays = herd[col::relays_smelt][index(noses.odour)];
    const std::vector<std::uint32_t>& starts = noses.strips->starts;
    context.threads.for_ranges(noses.strips->strip_count(), noses.z.size(),
                               [&](std::size_t begin, std::size_t end) {
                                   SKITTISH_KERNEL(context.simd, report_levels)(
                                       noses, starts[begin], starts[end], scent, relays);
                               });
}

/// If many are saturated, reports, and goes on with the others alone, whose strips are `remainder`.
void drop_saturated(const Context& context, Noses& noses, const Sniffing& herd, Strips& remainder) {
    const auto is_open = [](float sum) { return sum < saturation; };
    if (4 * std::ranges::count_if(noses.sum, is_open) > 3 * std::ssize(noses.sum)) return;
    report(context, noses, herd);
    std::vector<std::uint32_t> open;
    for (std::uint32_t i = 0; i < noses.sum.size(); ++i) {
        if (is_open(noses.sum[i])) open.push_back(i);
    }
    remainder = noses.strips->subset(open);
    noses.strips = &remainder;
    for (Column* column :
         {&noses.keenness, &noses.z, &noses.sum, &noses.strongest, &noses.relays}) {
        if (column->empty()) continue;
        for (std::size_t i = 0; i < open.size(); ++i) (*column)[i] = (*column)[open[i]];
        column->resize(open.size());
    }
}

void smell(const Context& context, std::span<const Cloud> clouds, Noses noses,
           const Sniffing& herd) {
    Strips remainder;
    while (!noses.sum.empty()) {
        const std::span helping = clouds.first(std::min(clouds.size(), 64 + noses.sum.size() / 8));
        clouds = clouds.subspan(helping.size());
        // Each range of strips looks at every cloud, so there should be few.
        constexpr std::size_t ranges = 4;
        const std::size_t strips = noses.strips->strip_count();
        context.threads.for_ranges(
            ranges, 10 * helping.size(), [&](std::size_t begin, std::size_t end) {
                SKITTISH_KERNEL(context.simd, add_clouds)(helping, begin * strips / ranges,
                                                          end * strips / ranges, noses);
            });
        if (clouds.empty()) break;
        drop_saturated(context, noses, herd, remainder);
    }
    report(context, noses, herd);
}

}  // namespace

void sniff(const Context& context, const Sniffing& herd, const Neighbours& neighbours,
           std::span<const Cloud> clouds) {
    for (std::size_t odour = 0; odour < pheromone_count; ++odour) {
        if (!herd[col::scents].has(odour)) continue;
        context.threads.for_ranges(
            herd.size(), herd.size(), [&](std::size_t begin, std::size_t end) {
                std::ranges::fill(herd[col::scents][odour].subspan(begin, end - begin), 0.0F);
                std::ranges::fill(herd[col::relays_smelt][odour].subspan(begin, end - begin), 0.0F);
            });
    }
    std::bitset<odour_names.size()> in_the_air;
    for (const Cloud& cloud : clouds)
        in_the_air[index(cloud.odour)] = herd[col::scents].has(index(cloud.odour));
    for (std::size_t smeller = 0; smeller < neighbours.flocks.size(); ++smeller) {
        for (std::size_t odour = 0; odour < pheromone_count; ++odour) {
            if (in_the_air[odour] && neighbours.flocks[smeller].strips.size() > 0)
                smell(context, clouds,
                      noses_of(context, herd, neighbours, smeller, static_cast<Odour>(odour)),
                      herd);
        }
    }
}

}  // namespace skittish
#endif
