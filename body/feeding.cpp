#include <utility>

#include "body/physiology.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/feeding.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

void chew(const Context& context, Herd& herd, const Cohort& cohort, const Species& species) {
    const float filling = context.dt_s() / species.needs.fills_s;
    const float emptying = context.dt_s() / species.needs.ruminates_s;
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real posture = at.load_bytes(herd.bodies.posture.data());
        const Mask by_hand = is(at.load_bytes(herd.action.data()), Action::approach);
        const Mask fed = is(posture, Posture::eating) &
                         (by_hand | (at.load(herd.sense(Sense::food_at_mouth)) > 0.0F));
        const Real change = only(fed, filling) - only(is(posture, Posture::lying), emptying);
        at.store(only(fed, 1.0F), herd.sense(Sense::chewing));
        at.store(at.load(herd.bodies.chewed_s) + only(fed & !by_hand, context.dt_s()),
                 herd.bodies.chewed_s);
        at.store(clamp(at.load(herd.sense(Sense::fullness)) + change, 0.0F, 1.0F),
                 herd.sense(Sense::fullness));
    }
}

/// Takes from the world what the cohort has chewed since the last time.
void bite(const Context& context, Herd& herd, const Cohort& cohort, Grass& grass) {
    Column& chewed_s = herd.bodies.chewed_s;
    const Species& species = context.conditions.species[cohort.species];
    std::array<AnimalId, Cohort::largest>
        room;  // NOLINT(*-member-init): filled as far as it is used
    std::size_t count = 0;
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        for (const AnimalId id : at.where(at.load(chewed_s) > 0.0F)) room[count++] = id;
    }
    const std::span eaters(room.data(), count);
    for (const AnimalId id : eaters) grass.prefetch(herd.bodies.position[id]);
    for (const AnimalId id : eaters) {
        const float span_s = std::exchange(chewed_s[id], 0.0F);
        if (species.diet == Diet::grass) {
            grass.eat(context.conditions.sward, herd.bodies.position[id],
                      span_s / species.grazing.cell_lasts_s);
        } else if (const AnimalId carcass = herd.around.carcass[id]; carcass != no_animal) {
            float& meat_s = herd.bodies.meat_s[carcass];
            meat_s = std::max(meat_s - span_s, 0.0F);
            herd.carrion_due = herd.carrion_due || meat_s == 0;
        }
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(chew);
HWY_EXPORT(bite);

void eat(const Context& context, Herd& herd, Grass& grass) {
    herd.for_each_cohort(context, [&](const Cohort& cohort, const Species& species) {
        HWY_DYNAMIC_DISPATCH(chew)(context, herd, cohort, species);
    });
    // Animals compete for food, so they bite in turn, just before each sniff. Doing that at every
    // tick would cost more than their brains do.
    if ((context.tick + 1) % context.ticks_per_sniff() != 0) return;
    for (const Cohort& cohort : herd.cohorts)
        HWY_DYNAMIC_DISPATCH(bite)(context, herd, cohort, grass);
}

}  // namespace skittish
#endif
