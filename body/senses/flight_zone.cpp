#include "body/senses/senses.hpp"
#include "common/maths/portable.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/senses/flight_zone.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

/// Forgets last tick's predators, all but the way to run.
void forget(const Context& context, Herd& herd, const Cohort& cohort, const Species& species) {
    const float kept = portable::decay(context.dt_s(), species.flight_zone.memory_s);
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        at.store(0.0F, herd.sense(Sense::flight_zone));
        at.store(flushed(at.load(herd.bodies.escape) * kept), herd.bodies.escape);
    }
}

// Inside the zone's radius R, intensity is inversely proportional to distance: min(1, R / 2d).
// Delgado-Mata's eq. 5.15 to 5.27, with the blind spot tested as an angle.
void watch(const Context& context, Herd& herd, std::size_t species, AnimalId predator, Span strips,
           std::vector<const Barrier*>& walls) {
    const auto& zone = context.conditions.species[species].flight_zone;
    const Strips& prey = herd.flocks[species].strips;
    Bodies& bodies = herd.bodies;
    const Vec2 threat = bodies.position[predator];
    const Box in_range = Box::around(threat).grown(zone.radius_m);
    context.land.barriers.walls_in(in_range, walls);
    const float blind_cosine =
        portable::direction(portable::radians(zone.blind_spot_degrees / 2)).x;

    // A predator that rushes raises the whole urge to run, and one that stands only part of it.
    constexpr float rush_m_per_s = 5;
    const float rush = std::min(length(bodies.velocity[predator]) / rush_m_per_s, 1.0F);
    const float urgency = zone.still + (1 - zone.still) * rush;
    const Vec2 expected = threat + bodies.velocity[predator] * zone.lead_s;

    for (std::size_t strip = strips.begin; strip < strips.end; ++strip) {
        const Span near = prey.items_in(strip, in_range);
        for (std::size_t i = near.begin; i < near.end; i += lane_count) {
            const Lanes at(i, near.end);
            const Real2 position = at.load(prey.position);
            const Real2 away = position - everywhere(threat);
            const Real rise_m = at.gather(bodies.z, prey.ids) - bodies.z[predator];
            const Real distance_m = sqrt(dot(away, away) + rise_m * rise_m);
            const Real2 heading = at.gather(bodies.heading, prey.ids);
            const Real across_m = length(away);
            // An animal in flight keeps glancing back.
            const Mask blind = (dot(away, heading) > blind_cosine * across_m) &
                               (at.gather(herd.sense(Sense::running), prey.ids) <= 0.0F) &
                               (Real(zone.blind_spot_degrees) > 0.0F);
            const Mask seen =
                (distance_m < zone.radius_m) & !blind & !hidden(walls, position, threat);
            const Real intensity = min(0.5F * zone.radius_m / max(distance_m, 1e-6F), 1.0F);

            const Real so_far = at.gather(herd.sense(Sense::flight_zone), prey.ids);
            const Real2 remembered = at.gather(bodies.escape, prey.ids);
            const Real2 clear = position - everywhere(expected);
            const Real clear_m = length(clear);
            const Real2 way =
                select(clear_m > 1e-3F, clear * (1.0F / max(clear_m, 1e-3F)), heading);
            const Real2 escape = only(so_far > 0.0F, remembered) + way * (intensity * urgency);
            at.scatter(select(seen, max(so_far, intensity), so_far), herd.sense(Sense::flight_zone),
                       prey.ids);
            at.scatter(select(seen, escape, remembered), bodies.escape, prey.ids);
        }
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(forget);
HWY_EXPORT(watch);

void watch_for_predators(const Context& context, Herd& herd) {
    herd.for_each_cohort(context, [&](const Cohort& cohort, const Species& species) {
        HWY_DYNAMIC_DISPATCH(forget)(context, herd, cohort, species);
    });
    if (!context.rules().escape) return;

    // Predators are few, so each one visits the prey around it, in a fixed order.
    const std::vector<Species>& species = context.conditions.species;
    herd.for_each_flock_strips([&](std::size_t prey, std::size_t begin, std::size_t end) {
        std::vector<const Barrier*> walls;
        for (std::size_t hunter = 0; hunter < species.size(); ++hunter) {
            if (!species[hunter].hunts(species[prey]) ||
                species[hunter].name == species[prey].flight_zone.ignores)
                continue;
            for (const AnimalId predator : herd.flocks[hunter].members) {
                const Box in_range = Box::around(herd.bodies.position[predator])
                                         .grown(species[prey].flight_zone.radius_m);
                const Span strips = herd.flocks[prey].strips.strips_in(in_range).within(begin, end);
                if (strips.size() > 0)
                    HWY_DYNAMIC_DISPATCH(watch)(context, herd, prey, predator, strips, walls);
            }
        }
    });
}

}  // namespace skittish
#endif
