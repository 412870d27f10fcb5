#include <mutex>

#include "body/physiology.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/glands.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

/// An episode of emotion is over once it has fallen below this.
constexpr float calm = 0.1F;

// A witness puffs for as long as it sees the cause. Any other animal puffs once an episode, and not
// at all if the scent has passed through too many others. With less, an alarm dies at once; with
// more, a herd frightens itself for ever.
void work_gland(const Context& context, const Glands& herd, const Cohort& cohort, Odour odour,
                const Gland& gland, const SenseValues& senses, std::vector<Puff>& puffs) {
    const float interval_s = context.sniff_interval_s();
    const Trait& height_m = context.conditions.species[cohort.species].height_m;
    const std::span quiets_s = herd[col::gland_quiet_s][index(odour)];
    const std::span waits_s = herd[col::gland_wait_s][index(odour)];
    const std::span scents = herd[col::scents][index(odour)];
    std::array<float, Cohort::largest> room;  // NOLINT(*-member-init): filled by `senses`
    const float* causes = nullptr;
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real emotion = at.load(herd[col::emotions][gland.emotion]);
        const Real quiet_s = at.load(quiets_s);
        const Real wait_s = positive(at.load(waits_s) - interval_s);
        const Mask clean = equal(at.load(scents), 0.0F);
        const Mask armed = quiet_s >= own(herd, gland.rearm_s, at);
        const Mask roused = emotion > own(herd, gland.above, at);
        at.store(only(!roused,
                      select(armed, quiet_s, only((emotion < calm) & clean, quiet_s + interval_s))),
                 quiets_s);
        at.store(wait_s, waits_s);
        if (!any(roused) || !context.rules().pheromones) continue;

        if (gland.repeat_while && causes == nullptr)
            senses.read(std::array<std::size_t, 1>{*gland.repeat_while}, cohort, room.data(),
                        &causes);
        const Lanes in_cohort(i - cohort.begin, cohort.size());
        const Mask witness = causes != nullptr ? in_cohort.load(causes) > 0.0F : first_lanes(0);
        const Real relays =
            only(!(witness | clean), at.load(herd[col::relays_smelt][index(odour)]) + 1.0F);
        const Mask due = (witness & (wait_s < interval_s / 2)) |
                         ((!witness) & armed & (relays <= static_cast<float>(gland.most_relays)));
        for (const Slot slot : at.where(roused & due)) {
            waits_s[slot] = herd.own(gland.every_s, slot);
            puffs.push_back({.x = herd[col::position].x[slot],
                             .y = herd[col::position].y[slot],
                             .z = herd[col::z][slot] + herd.own(height_m, slot),
                             .born_s = context.time_s(),
                             .molecules = herd.own(gland.molecules, slot),
                             .odour = odour,
                             .species = cohort.species,
                             .relays = static_cast<std::uint8_t>(unpacked(relays)[slot - i]),
                             .key = puff_key(context.tick, herd.id(slot), odour)});
        }
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(work_gland);

void release_pheromones(const Context& context, const Glands& herd, const Census& census,
                        const SenseValues& senses, Air& air) {
    if (!context.sniffing()) return;
    std::vector<Puff> all;
    std::mutex adding;
    context.threads.for_ranges(
        census.cohorts.size(), herd.size(), [&](std::size_t begin, std::size_t end) {
            std::vector<Puff> puffs;
            for (const Cohort& cohort : std::span(census.cohorts).subspan(begin, end - begin)) {
                const Species& species = context.conditions.species[cohort.species];
                for (std::size_t odour = 0; odour < pheromone_count; ++odour) {
                    if (const auto& gland = species.glands.at(odour))
                        SKITTISH_KERNEL(context.simd, work_gland)(context, herd, cohort,
                                                                  static_cast<Odour>(odour), *gland,
                                                                  senses, puffs);
                }
            }
            const std::scoped_lock lock(adding);
            all.insert(all.end(), puffs.begin(), puffs.end());
        });
    air.release(all);
}

}  // namespace skittish
#endif
