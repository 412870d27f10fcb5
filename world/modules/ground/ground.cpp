// What the ground does to those who walk on it: poor grass feeds less, woods and slopes slow them,
// and climbing tires them.
#include "body/motor/motor.hpp"
#include "common/maths/portable.hpp"
#include "world/module.hpp"
#include "world/schedule.hpp"

namespace skittish {
namespace {

void taste_grass(
    const Context& context,
    const View<Reads<col::position>, Writes<col::food_at_mouth, col::food_scent>>& herd,
    const Cohort& cohort) {
    if (!context.sniffing() || context.conditions.species[cohort.species].diet != Diet::grass)
        return;
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        const float worth = context.land.cover.at(herd[col::position][slot]).worth;
        herd[col::food_at_mouth][slot] *= worth;
        herd[col::food_scent][slot] *= worth;
    }
}

// Tobler's hiking function ("Three Presentations on Geographical Analysis and Modeling", 1993),
// as a share of the speed on the level, and never more than that.
float pace_on(float slope) {
    return std::min(static_cast<float>(portable::rough_exp(-3.5 * (std::abs(slope + 0.05) - 0.05))),
                    1.0F);
}

void slow_down(const Context& context,
               const View<Reads<col::position>, Writes<col::wanted_velocity>>& herd,
               const Cohort& cohort) {
    constexpr float half_stride_m = 0.5F;
    const Landscape& land = context.land;
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        const Vec2 wanted = herd[col::wanted_velocity][slot];
        if (wanted == Vec2{}) continue;
        const Vec2 here = herd[col::position][slot];
        float pace = land.cover.at(here).pace;
        if (context.rules().slope) {
            const Vec2 ahead = unit(wanted) * half_stride_m;
            pace *= pace_on(
                (land.terrain.height_at(here + ahead) - land.terrain.height_at(here - ahead)) /
                (2 * half_stride_m));
        }
        herd[col::wanted_velocity].set(slot, wanted * pace);
    }
}

// A climb of h costs m g h of strength. Going down gives none back.
void tire_climbers(const Context& context,
                   const View<Reads<col::vz, col::falling>, Writes<col::strength>>& herd,
                   const Cohort& cohort) {
    const auto& stamina = context.conditions.species[cohort.species].stamina;
    if (!stamina) return;
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        const float rise_m = herd[col::vz][slot] * context.dt_s();
        if (rise_m <= 0 || herd[col::falling][slot] != 0) continue;
        const float work_j = herd.own(stamina->mass_kg, slot) * gravity_m_per_s2 * rise_m;
        float& strength = herd[col::strength][slot];
        strength = std::max(strength - work_j / herd.own(stamina->strength_j, slot), 0.0F);
    }
}

void add_ground_phases(Schedule& schedule) {
    const Landscape& land = schedule.model().land;
    const Rules& rules = schedule.settings().conditions().rules;
    const bool slopes = rules.slope && !land.terrain.flat();
    if (!land.cover.is_plain_grass()) schedule.at(Hook::sense).for_cohorts("nose", taste_grass);
    if (slopes || !land.cover.is_plain_grass())
        schedule.at(Hook::steer).for_walkers("steering", slow_down);
    if (slopes && rules.stamina) schedule.at(Hook::move).for_walkers("moving", tire_climbers);
}

}  // namespace

extern const Module ground_module{.add_phases = add_ground_phases};

}  // namespace skittish
