#include <mutex>
#include <utility>

#include "body/physiology.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/feeding.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

void chew_cohort(const Context& context, const Chewing& herd, const Cohort& cohort,
                 const Species& species) {
    const auto share_in_a_tick = [dt_s = context.dt_s()](float whole_s) { return dt_s / whole_s; };
    const Derived filling(species.needs.fills_s, share_in_a_tick);
    const Derived emptying(species.needs.ruminates_s, share_in_a_tick);
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real posture = at.load_bytes(herd[col::posture].data());
        const Mask by_hand = is(at.load_bytes(herd[col::action].data()), Action::approach);
        const Real worth = select(by_hand, 1.0F, at.load(herd[col::food_at_mouth]));
        const Mask fed = is(posture, Posture::eating) & (worth > 0.0F);
        const Real change = only(fed, filling(herd, at) * worth) -
                            only(is(posture, Posture::lying), emptying(herd, at));
        at.store(only(fed, worth), herd[col::chewing]);
        at.store(at.load(herd[col::chewed_s]) + only(fed & !by_hand, context.dt_s()),
                 herd[col::chewed_s]);
        at.store(clamp(at.load(herd[col::fullness]) + change, 0.0F, 1.0F), herd[col::fullness]);
    }
}

/// Adds to `left` the bites that Grass::try_to_eat cannot take.
void bite(const Context& context, const Biting& herd, const Cohort& cohort, const Species& species,
          Grass& grass, std::vector<Grass::Bite>& left) {
    const std::span chewed_s = herd[col::chewed_s];
    Shortlist chewers;
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        chewers.add(at, at.load(chewed_s) > 0.0F);
    }
    const std::span eaters = chewers.slots();
    for (const Slot slot : eaters) grass.prefetch(herd[col::position][slot]);
    for (const Slot slot : eaters) {
        const Grass::Bite mouthful{
            herd[col::position][slot],
            std::exchange(chewed_s[slot], 0.0F) / herd.own(species.grazing.cell_lasts_s, slot)};
        if (!grass.try_to_eat(context.conditions.grass, mouthful)) left.push_back(mouthful);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(bite);
HWY_EXPORT(chew_cohort);

void chew(const Context& context, const Chewing& herd, const Cohort& cohort) {
    SKITTISH_KERNEL(context.simd, chew_cohort)(context, herd, cohort,
                                               context.conditions.species[cohort.species]);
}

void bite_grass(const Context& context, const Biting& herd, const Census& census,
                const Bands& bands, Grass& grass) {
    if (!is_time_to_bite(context)) return;
    const std::vector<Species>& species = context.conditions.species;
    std::vector<Grass::Bite> all_left;
    std::mutex adding;
    context.threads.for_ranges(
        census.cohorts.size(), herd.size(), [&](std::size_t begin, std::size_t end) {
            std::vector<Grass::Bite> left;
            for (const Cohort& cohort : std::span(census.cohorts).subspan(begin, end - begin)) {
                if (species[cohort.species].diet == Diet::grass)
                    SKITTISH_KERNEL(context.simd, bite)(context, herd, cohort,
                                                        species[cohort.species], grass, left);
            }
            const std::scoped_lock lock(adding);
            all_left.insert(all_left.end(), left.begin(), left.end());
        });
    grass.eat(context.conditions.grass, std::move(all_left), bands);
}

}  // namespace skittish
#endif
