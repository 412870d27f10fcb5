// The senses that need no neighbours: of the ground, and of the body itself.
#include "body/senses/senses.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/senses/self.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

/// Water and food never stop smelling, so they make steady plumes, not puffs. At the source a plume
/// is 100 times the standard threshold. It falls by e in 5 m of still air, and reaches farther
/// downwind.
HWY_INLINE Real plume(Real2 from_source, Real distance_m, Vec2 wind, Real at_source) {
    const Real along_wind = dot(from_source, everywhere(wind)) / max(length(from_source), 1e-3F);
    const Real fall_m = 5.0F * exp(clamp(0.3F * along_wind, -1.5F, 1.5F));
    return at_source * exp(-distance_m / fall_m);
}

/// A plume at its source, as a multiple of each animal's own threshold.
HWY_INLINE auto plume_at_source(const Nose& nose, OdourOrigin origin, Odour odour) {
    return Derived(nose.threshold, [gain = nose.gain(origin, odour)](float threshold) {
        return 100 * Nose{}.threshold.usual * gain / threshold;
    });
}

struct NearestWater {
    Real to_shore_m;
    Real number;
    Real2 offset;  ///< from the middle of a pond, or from a bank

    HWY_INLINE void offer(Real other, Real2 other_offset, Real radius_m) {
        const Real distance_m = positive(length(other_offset) - radius_m);
        const Mask nearer = distance_m < to_shore_m;
        to_shore_m = select(nearer, distance_m, to_shore_m);
        number = select(nearer, other, number);
        offset = select(nearer, other_offset, offset);
    }
};

void offer_shores(const Landscape& land, const FindingWater& herd, const Lanes& at,
                  NearestWater& nearest) {
    std::array<std::array<float, lane_count>, 4> parts{};
    for (std::size_t lane = 0; lane < at.count; ++lane) {
        const Vec2 place = herd[col::position][at.first + lane];
        const std::size_t number = land.ponds.size() + land.shores.nearest(place);
        const Barrier& bank = land.water(number);
        const Vec2 offset = place - bank.nearest(place);
        parts[0][lane] = static_cast<float>(number);
        parts[1][lane] = offset.x;
        parts[2][lane] = offset.y;
        parts[3][lane] = bank.radius_m;
    }
    nearest.offer(load_all(parts[0].data()), {load_all(parts[1].data()), load_all(parts[2].data())},
                  load_all(parts[3].data()));
}

void find_water(const Context& context, const FindingWater& herd, const Cohort& cohort,
                const Species& species) {
    const std::vector<Barrier>& ponds = context.land.ponds;
    const auto at_source = plume_at_source(species.nose, OdourOrigin::water, Odour::water);
    const Vec2 wind = context.conditions.weather.wind();
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real2 position = at.load(herd[col::position]);
        NearestWater nearest{1e9F, 0.0F, everywhere({})};
        for (std::size_t pond = 0; pond < ponds.size(); ++pond)
            nearest.offer(static_cast<float>(pond), position - everywhere(ponds[pond].a),
                          ponds[pond].radius_m);
        if (!context.land.shores.banks().empty()) offer_shores(context.land, herd, at, nearest);
        const Real to_shore_m = nearest.to_shore_m;
        at.store(nearest.number, herd[col::pond]);
        at.store(1.0F, herd[col::water_known]);
        at.store(only(to_shore_m < at.load(herd[col::radius_m]) + mouth_reach_m, 1.0F),
                 herd[col::water_at_mouth]);
        at.store(receptor_level(plume(nearest.offset, to_shore_m, wind, at_source(herd, at))),
                 herd[col::water_scent]);
    }
}

void find_grass(const Context& context, const FindingFood& herd, const Cohort& cohort,
                const Species& species, const Grass& grass) {
    /// Grass shorter than this is not worth lowering the head for.
    constexpr float stubble = 0.05F;
    std::array<float, Cohort::largest> amounts;  // NOLINT(*-member-init): filled on the next line
    grass.read(context.conditions.grass, herd[col::position], {cohort.begin, cohort.end},
               amounts.data());
    const auto at_source = plume_at_source(species.nose, OdourOrigin::food, Odour::food);
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real amount = Lanes(i - cohort.begin, cohort.size()).load(amounts.data());
        at.store(receptor_level(amount * at_source(herd, at)), herd[col::food_scent]);
        at.store(only(amount > stubble, 1.0F), herd[col::food_at_mouth]);
    }
}

void smell_meat(const Context& context, const FindingFood& herd, const Cohort& cohort,
                const Species& species) {
    const auto at_source = plume_at_source(species.nose, OdourOrigin::food, Odour::food);
    const Vec2 wind = context.conditions.weather.wind();
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        std::array<float, lane_count> amounts{};
        std::array<float, lane_count> east{};
        std::array<float, lane_count> north{};
        for (std::size_t lane = 0; lane < at.count; ++lane) {
            const Slot carcass = herd.slot_of(herd[col::carcass][i + lane]);
            if (carcass == no_slot || herd[col::alive][i + lane] == 0) continue;
            const Vec2 offset = herd[col::position][i + lane] - herd[col::position][carcass];
            amounts[lane] = 1;
            east[lane] = offset.x;
            north[lane] = offset.y;
        }
        const Real2 offset{load_all(east.data()), load_all(north.data())};
        at.store(receptor_level(load_all(amounts.data()) *
                                plume(offset, length(offset), wind, at_source(herd, at))),
                 herd[col::food_scent]);
    }
}

void feel_running(const Context& context, const FeelingPace& herd, const Cohort& cohort) {
    const auto& motion = context.conditions.species[cohort.species].motion;
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real trot_m_per_s = 2.0F * own(herd, motion.walk_m_per_s, at);
        const Real per_speed =
            1.0F / max(own(herd, motion.top_m_per_s.weight, at) - trot_m_per_s, 0.1F);
        const Real speed = length(at.load(herd[col::velocity]));
        at.store(min(positive((speed - trot_m_per_s) * per_speed), 1.0F), herd[col::running]);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(find_water);

void sense_water(const Context& context, const FindingWater& herd, const Cohort& cohort) {
    if (!context.sniffing()) return;
    SKITTISH_KERNEL(context.simd, find_water)(context, herd, cohort,
                                              context.conditions.species[cohort.species]);
}

HWY_EXPORT(find_grass);
HWY_EXPORT(smell_meat);

void sense_food(const Context& context, const FindingFood& herd, const Cohort& cohort,
                const Grass& grass) {
    if (!context.sniffing()) return;
    const Species& species = context.conditions.species[cohort.species];
    if (species.diet == Diet::grass) {
        SKITTISH_KERNEL(context.simd, find_grass)(context, herd, cohort, species, grass);
    } else {
        SKITTISH_KERNEL(context.simd, smell_meat)(context, herd, cohort, species);
    }
}

HWY_EXPORT(feel_running);

void feel_pace(const Context& context, const FeelingPace& herd, const Cohort& cohort) {
    SKITTISH_KERNEL(context.simd, feel_running)(context, herd, cohort);
}

}  // namespace skittish
#endif
