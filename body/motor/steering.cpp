#include "body/motor/motor.hpp"
#include "common/maths/portable.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/motor/steering.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

/// Steering reads a dozen traits, so it asks only once whether any of a species' can vary.
template <bool may_vary>
HWY_INLINE Real scaled(const Factor& factor, const auto& herd, const Lanes& at) {
    const auto value_of = [&](const Trait& trait) HWY_ATTR {
        return may_vary ? own(herd, trait, at) : Real(trait.usual);
    };
    Real scale = 1.0F;
    for (const auto& [emotion, by] : factor.scales)
        scale += value_of(by) * at.load(herd[col::emotions][emotion]);
    return value_of(factor.weight) * positive(scale);
}

struct Terms {
    Real2 cohesion;
    Real2 alignment;
    Real2 separation;
    Real2 escape;
};

// Spacing is cohesion's other half: it keeps calm grazers apart.
template <bool may_vary>
HWY_INLINE Terms terms_of(const Context& context, const auto& herd, const Species& species,
                          const Lanes& at) {
    const auto& rules = species.flocking;

    Terms terms{};
    if (context.rules().flocking) {
        const Real2 together =
            limited(at.load(herd[col::cohesion]) + at.load(herd[col::lure]), 2.0F);
        terms.cohesion = together * scaled<may_vary>(rules.cohesion, herd, at) +
                         at.load(herd[col::spacing]) * scaled<may_vary>(rules.spacing, herd, at);
        terms.alignment =
            at.load(herd[col::alignment]) * scaled<may_vary>(rules.alignment, herd, at);
    }
    terms.separation =
        at.load(herd[col::separation]) * scaled<may_vary>(rules.separation, herd, at);
    terms.escape =
        limited(at.load(herd[col::escape]), 1.0F) * scaled<may_vary>(rules.escape, herd, at);
    return terms;
}

HWY_INLINE Vec2 first_of(Real2 lanes) {
    return {hn::GetLane(lanes.x.raw), hn::GetLane(lanes.y.raw)};
}

Steering terms_of_one(const Context& context, const Flocking& herd, Slot slot) {
    const Terms terms = terms_of<true>(
        context, herd, context.conditions.species[herd[col::species][slot]], Lanes(slot, slot + 1));
    return {first_of(terms.cohesion), first_of(terms.alignment), first_of(terms.separation),
            first_of(terms.escape)};
}

// V = own + Cf·Cef·Cv + Af·Aef·Av + Sf·Sef·Sv + Ef·Eef·Ev, limited to MVef·MaxVelocity.
// Delgado-Mata's eq. 5.36 and 5.37.
template <bool may_vary>
void steer_each(const Context& context, const Steered& herd, const Cohort& cohort,
                const Species& species) {
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Mask sociable = at.load_bytes(herd[col::sociable].data()) > 0.0F;
        Real2 velocity = at.load(herd[col::wanted_velocity]);
        // One that stands to eat or lies down is not pushed about, unless it overlaps another.
        const Mask yields =
            sociable | (dot(velocity, velocity) > 0.0F) | (at.load(herd[col::clearance_m]) < 0.0F);
        const Mask fleeing = is(at.load_bytes(herd[col::action].data()), Action::flee);
        const Terms terms = terms_of<may_vary>(context, herd, species, at);
        velocity += only(sociable, terms.cohesion + terms.alignment) +
                    only(yields, terms.separation) + only(fleeing, terms.escape);

        const Real top_speed =
            scaled<may_vary>(species.motion.top_m_per_s, herd, at) * at.load(herd[col::pace]);
        const Mask alive = at.load_bytes(herd[col::alive].data()) > 0.0F;
        at.store(only(alive, limited(velocity, top_speed)), herd[col::wanted_velocity]);
    }
}

void steer_cohort(const Context& context, const Steered& herd, const Cohort& cohort,
                  const Species& species) {
    (species.traits.empty() ? steer_each<false> : steer_each<true>)(context, herd, cohort, species);
}

void accelerate_cohort(const Context& context, const Accelerating& herd, const Cohort& cohort,
                       const Species& species) {
    /// Slower than this, an animal shuffles without turning to face the way.
    constexpr float shuffle_m_per_s = 0.05F;
    constexpr float stride_m_per_s = 0.5F;
    const float dt_s = context.dt_s();
    const Derived kept(species.motion.lag_s,
                       [dt_s](float lag_s) { return portable::decay(dt_s, lag_s); });
    const Derived sharpest(species.motion.turn_degrees_per_s, [dt_s](float degrees_per_s) {
        return static_cast<float>(portable::radians(degrees_per_s)) * dt_s;
    });
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real2 wanted = at.load(herd[col::wanted_velocity]);
        const Real2 before = at.load(herd[col::velocity]);
        const Mask falling = at.load_bytes(herd[col::falling].data()) > 0.0F;
        const Real2 velocity =
            select(falling, before, flushed(wanted + (before - wanted) * kept(herd, at)));

        // The tangent of the angle from the heading to the velocity, or the most if that is behind.
        const Real2 heading = at.load(herd[col::heading]);
        const Real most =
            sharpest(herd, at) *
            min(positive((length(velocity) - shuffle_m_per_s) / stride_m_per_s), 1.0F);
        const Real to_face =
            clamp(cross(heading, velocity) / max(dot(heading, velocity), 1e-20F), -most, most);
        const Mask backing = dot(heading, velocity) < 0.0F;
        const Real facing =
            select(backing, select(cross(heading, velocity) < 0.0F, -most, most), to_face);
        // A turn of its own bends the velocity too, or facing the velocity would undo it.
        const Real willed = at.load(herd[col::turn_per_s]) * dt_s;
        const Real turn = flushed(facing + willed);
        const Real2 turned = heading + Real2{-heading.y, heading.x} * turn;
        at.store(select(equal(turn, 0.0F), heading, turned * (1.0F / length(turned))),
                 herd[col::heading]);
        const Real2 bent = velocity + Real2{-velocity.y, velocity.x} * willed;
        at.store(bent * (dt_s / sqrt(1.0F + willed * willed)), herd[col::step]);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(terms_of_one);

Steering steering_of(const Context& context, const Flocking& herd, Slot slot) {
    return SKITTISH_KERNEL(context.simd, terms_of_one)(context, herd, slot);
}

HWY_EXPORT(steer_cohort);

void steer(const Context& context, const Steered& herd, const Cohort& cohort) {
    SKITTISH_KERNEL(context.simd, steer_cohort)(context, herd, cohort,
                                                context.conditions.species[cohort.species]);
}

HWY_EXPORT(accelerate_cohort);

void accelerate(const Context& context, const Accelerating& herd, const Cohort& cohort) {
    SKITTISH_KERNEL(context.simd, accelerate_cohort)(context, herd, cohort,
                                                     context.conditions.species[cohort.species]);
}

}  // namespace skittish
#endif
