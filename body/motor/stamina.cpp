#include "body/motor/motor.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/motor/stamina.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

// Bian and Liu's eq. 15 to 19, with strength s as a share of the most and a sine in eq. 16:
//   m dv/dt = F - drag m v²,  F <= force sin(s π/2) cos(em π/2),  ds/dt = (recovery cos s - F v) /
//   strength
// Only speed is limited. Turning and braking are left to the lag.
void exert_cohort(const Context& context, const Exerting& herd, const Cohort& cohort,
                  const Species::Stamina& stamina) {
    constexpr float illness_saps = 0.9F;
    const float dt_s = context.dt_s();
    const auto per_tick = [dt_s](float amount) { return dt_s / amount; };
    const Derived kg_per_s(stamina.mass_kg, [dt_s](float mass_kg) { return mass_kg / dt_s; });
    const Derived s_per_kg(stamina.mass_kg, per_tick);
    const Derived s_per_j(stamina.strength_j, per_tick);
    const std::span strengths = herd[col::strength];
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real strength = at.load(strengths);
        Real burden;
        for (const auto& [emotion, by] : stamina.burdens)
            burden += own(herd, by, at) * at.load(herd[col::emotions][emotion]);
        const Real most_n = own(herd, stamina.force_n, at) * quarter_sine(strength) *
                            quarter_sine(1.0F - clamp(burden, 0.0F, 1.0F)) *
                            (1.0F - illness_saps * at.load(herd[col::illness]));

        const Real2 step = at.load(herd[col::step]);
        const Real2 velocity = at.load(herd[col::velocity]);
        const Real wanted = length(step) * (1 / dt_s);
        const Real speed = length(velocity);
        const Real before = select(dot(velocity, step) < 0.0F, -speed, speed);
        // Drag is taken at the end of the tick, so that no tick is too long for it to be stable.
        const Real dragging = 1.0F + (own(herd, stamina.drag_per_m, at) * dt_s) * speed;
        const Real needed_n = (wanted * dragging - before) * kg_per_s(herd, at);
        const Mask limited = (needed_n > most_n) & (wanted > 1e-6F) &
                             !(at.load_bytes(herd[col::falling].data()) > 0.0F);
        const Real reached =
            select(limited, (before + most_n * s_per_kg(herd, at)) / dragging, wanted);
        at.store(select(limited, step * (reached / max(wanted, 1e-6F)), step), herd[col::step]);

        const Real spent_w = clamp(needed_n, 0.0F, most_n) * abs(reached);
        const Real regained_w = own(herd, stamina.recovery_w, at) *
                                quarter_sine(1.0F - strength * (2 / std::numbers::pi_v<float>));
        at.store(clamp(strength + (regained_w - spent_w) * s_per_j(herd, at), 0.0F, 1.0F),
                 strengths);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(exert_cohort);

void exert(const Context& context, const Exerting& herd, const Cohort& cohort) {
    const Species& species = context.conditions.species[cohort.species];

    if (species.stamina && context.rules().stamina)
        SKITTISH_KERNEL(context.simd, exert_cohort)(context, herd, cohort, *species.stamina);
}

}  // namespace skittish
#endif
