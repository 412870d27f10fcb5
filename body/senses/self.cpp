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
HWY_INLINE Real plume(Real2 from_source, Real distance_m, Vec2 wind, const Nose& nose,
                      OdourOrigin origin, Odour odour) {
    const Real along_wind = dot(from_source, everywhere(wind)) / max(length(from_source), 1e-3F);
    const Real fall_m = 5.0F * exp(clamp(0.3F * along_wind, -1.5F, 1.5F));
    return 100 * Nose{}.threshold * nose.gain(origin, odour) / nose.threshold *
           exp(-distance_m / fall_m);
}

void sense_water(const Context& context, Herd& herd, const Cohort& cohort, const Species& species) {
    const std::vector<Barrier>& ponds = context.land.ponds;
    if (ponds.empty()) return;
    const Vec2 wind = context.conditions.weather.wind();
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real2 position = at.load(herd.bodies.position);
        Real to_shore_m = 1e9F;
        Real nearest;
        Real2 from_pond{};
        for (std::size_t pond = 0; pond < ponds.size(); ++pond) {
            const Real2 offset = position - everywhere(ponds[pond].a);
            const Real distance_m = positive(length(offset) - ponds[pond].radius_m);
            const Mask nearer = distance_m < to_shore_m;
            to_shore_m = select(nearer, distance_m, to_shore_m);
            nearest = select(nearer, static_cast<float>(pond), nearest);
            from_pond = select(nearer, offset, from_pond);
        }
        at.store(nearest, herd.bodies.pond);
        at.store(1.0F, herd.sense(Sense::water_known));
        at.store(only(to_shore_m < at.load(herd.bodies.radius_m) + mouth_reach_m, 1.0F),
                 herd.sense(Sense::water_at_mouth));
        at.store(receptor_level(plume(from_pond, to_shore_m, wind, species.nose, OdourOrigin::water,
                                      Odour::water)),
                 herd.sense(Sense::water_scent));
    }
}

void sense_food(const Context& context, const Grass& grass, Herd& herd, const Cohort& cohort,
                const Species& species) {
    /// Grass shorter than this is not worth lowering the head for.
    constexpr float stubble = 0.05F;
    for (AnimalId id = cohort.begin; id < cohort.end && species.diet == Diet::grass; ++id)
        grass.prefetch(herd.bodies.position[id]);
    const Vec2 wind = context.conditions.weather.wind();
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        std::array<float, lane_count> amounts{};
        std::array<float, lane_count> east{};
        std::array<float, lane_count> north{};
        for (std::size_t lane = 0; lane < at.count; ++lane) {
            const Vec2 position = herd.bodies.position[i + lane];
            if (species.diet == Diet::grass) {
                amounts[lane] = grass.at(context.conditions.sward, position);
            } else if (const AnimalId carcass = herd.around.carcass[i + lane];
                       carcass != no_animal && herd.bodies.alive[i + lane] != 0) {
                amounts[lane] = 1;
                east[lane] = position.x - herd.bodies.position.x[carcass];
                north[lane] = position.y - herd.bodies.position.y[carcass];
            }
        }
        const Real amount = hn::LoadU(Tag{}, amounts.data());
        const Real2 offset{hn::LoadU(Tag{}, east.data()), hn::LoadU(Tag{}, north.data())};
        at.store(receptor_level(amount * plume(offset, length(offset), wind, species.nose,
                                               OdourOrigin::food, Odour::food)),
                 herd.sense(Sense::food_scent));
        if (species.diet == Diet::grass)
            at.store(only(amount > stubble, 1.0F), herd.sense(Sense::food_at_mouth));
    }
}

void sense_heat(const Context& context, Herd& herd, const Cohort& cohort) {
    const Weather& weather = context.conditions.weather;
    const auto ground_c = static_cast<float>(weather.temperature_at(context.time_s()));
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real here_c =
            ground_c - static_cast<float>(weather.lapse_c_per_m) * at.load(herd.bodies.z);
        at.store(min(positive((here_c - 20.0F) / 15.0F), 1.0F), herd.sense(Sense::heat));
    }
}

void sense_cohort_ground(const Context& context, const Grass& grass, Herd& herd,
                         const Cohort& cohort, const Species& species) {
    sense_water(context, herd, cohort, species);
    sense_food(context, grass, herd, cohort, species);
    sense_heat(context, herd, cohort);
}

void feel_cohort(Herd& herd, const Cohort& cohort, const Species& species) {
    // Running is 0 up to twice a walk, and 1 at the top speed of a calm animal.
    const float trot_m_per_s = 2 * species.motion.walk_m_per_s;
    const float per_speed = 1 / std::max(species.motion.top_m_per_s.weight - trot_m_per_s, 0.1F);
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real speed = length(at.load(herd.bodies.velocity));
        const Real posture = at.load_bytes(herd.bodies.posture.data());
        const Real action = at.load_bytes(herd.action.data());
        const Real flockmates =
            only(at.load_bytes(herd.bodies.alive.data()) > 0.0F, at.load(herd.around.flockmates));
        at.store(min(positive((speed - trot_m_per_s) * per_speed), 1.0F),
                 herd.sense(Sense::running));
        at.store(only(is(action, Action::wander), 1.0F), herd.sense(Sense::roaming));
        at.store(only(is(posture, Posture::lying), 1.0F), herd.sense(Sense::resting));
        at.store(only(is(posture, Posture::drinking), 1.0F), herd.sense(Sense::swallowing));
        at.store(min(length(at.load(herd.bodies.lure)), 1.0F), herd.sense(Sense::flock_afar));
        at.store(min(flockmates, 1.0F), herd.sense(Sense::companions));
        at.store(only(at.load(herd.sense(Sense::flight_zone)) > 0.0F, 1.0F),
                 herd.sense(Sense::predator));
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(sense_cohort_ground);
HWY_EXPORT(feel_cohort);

void sense_ground(const Context& context, const Grass& grass, Herd& herd) {
    herd.for_each_cohort(context, [&](const Cohort& cohort, const Species& species) {
        HWY_DYNAMIC_DISPATCH(sense_cohort_ground)(context, grass, herd, cohort, species);
    });
}

void feel_self(const Context& context, Herd& herd) {
    herd.for_each_cohort(context, [&](const Cohort& cohort, const Species& species) {
        HWY_DYNAMIC_DISPATCH(feel_cohort)(herd, cohort, species);
    });
}

}  // namespace skittish
#endif
