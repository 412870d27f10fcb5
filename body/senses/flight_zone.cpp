#include "body/senses/senses.hpp"
#include "common/maths/portable.hpp"

#ifndef SKITTISH_FLIGHT_ZONE_TYPES
#define SKITTISH_FLIGHT_ZONE_TYPES
namespace skittish {
namespace {

/// The predators that some animal of a cohort might fear, in the order of their ids.
struct Threats {
    std::vector<Predator> all;
    Vec2Column places;
};

}  // namespace
}  // namespace skittish
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/senses/flight_zone.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

struct Alarm {
    Real intensity;
    Real2 escape;
};

/// Those of the `watchers` from whom no wood or hill hides `place`.
Mask with_open_view(const Context& context, const Watching& herd, const Lanes& at, Mask watchers,
                    Vec2 place) {
    std::array<float, lane_count> open{};
    for (const Slot slot : at.where(watchers))
        open[slot - at.first] = context.ground_hides(herd[col::position][slot], place) ? 0 : 1;
    return load_all(open.data()) > 0.0F;
}

// Inside the zone's radius R, intensity is inversely proportional to distance: min(1, R / 2d).
// Delgado-Mata's eq. 5.15 to 5.27, with the blind spot tested as an angle.
HWY_INLINE void look_at(const Context& context, const Watching& herd, const Lanes& at,
                        const Species& species, Real lit_m, const Predator& predator,
                        std::vector<const Barrier*>& walls, Alarm& alarm) {
    const auto& zone = species.flight_zone;
    const Real2 position = at.load(herd[col::position]);
    const Real2 away = position - everywhere(predator.place);
    const Real radius_m = own(herd, zone.radius_m, at);
    if (!any(dot(away, away) < radius_m * radius_m)) return;
    context.land.barriers.walls_in(Box::around(predator.place).grown(zone.radius_m.most()), walls);
    // A predator that rushes raises the whole urge to run, and one that stands only part of it.
    constexpr float rush_m_per_s = 5;
    const Vec2 velocity = herd[col::velocity][predator.slot];
    const Real still = own(herd, zone.still, at);
    const Real urgency =
        still + (1.0F - still) * std::min(skittish::length(velocity) / rush_m_per_s, 1.0F);

    const Real rise_m = at.load(herd[col::z]) - herd[col::z][predator.slot];
    const Real distance_m2 = dot(away, away) + rise_m * rise_m;
    const Real2 heading = at.load(herd[col::heading]);
    const Real blind_cosine = zone.blind_spot_degrees.varies()
                                  ? of_each(herd, zone.blind_spot_degrees, at, blind_cosine_of)
                                  : Real(zone.blind_cosine);
    // An animal in flight keeps glancing back.
    const Mask blind = (at.load(herd[col::running]) <= 0.0F) &
                       (own(herd, zone.blind_spot_degrees, at) > 0.0F) &
                       (dot(away, heading) > blind_cosine * length(away));
    const Real sight_m = lit_m * (1.0F - at.load(herd[col::head_down_loss]));
    Mask seen = (distance_m2 < sight_m * sight_m) &
                (at.load_bytes(herd[col::alive].data()) > 0.0F) & !blind &
                !hidden(walls, position, everywhere(predator.place));
    if (context.ground_may_hide()) seen = with_open_view(context, herd, at, seen, predator.place);
    const Real intensity = only(seen, min(0.5F * radius_m / max(sqrt(distance_m2), 1e-6F), 1.0F));

    const Real2 clear =
        position - (everywhere(predator.place) + everywhere(velocity) * own(herd, zone.lead_s, at));
    const Real clear_m = length(clear);
    const Real2 way = select(clear_m > 1e-3F, clear * (1.0F / max(clear_m, 1e-3F)), heading);
    alarm.intensity = max(alarm.intensity, intensity);
    alarm.escape += only(seen, way * (intensity * urgency));
}

void watch(const Context& context, const Watching& herd, const Cohort& cohort,
           const Species& species, const Threats& threats) {
    const auto& zone = species.flight_zone;
    const Derived kept(zone.memory_s, [dt_s = context.dt_s()](float memory_s) {
        return portable::decay(dt_s, memory_s);
    });
    const float reach_m = zone.radius_m.most() + Crowd::rounding_m;
    const std::size_t count = threats.all.size();
    const Derived lit(species.night_sight,
                      [light = count == 0 ? Light() : Light(context, species)](float night_sight) {
                          return light.share_for(night_sight);
                      });
    std::vector<const Barrier*> walls;
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        Alarm alarm{0.0F, everywhere({})};
        const Box in_range =
            count == 0 ? Box{} : box_round(at.load(herd[col::position]), at.used()).grown(reach_m);
        for (std::size_t first = 0; first < count; first += lane_count) {
            const Lanes some(first, count);
            for (const std::size_t near : some.where(inside(in_range, some.load(threats.places))))
                look_at(context, herd, at, species, own(herd, zone.radius_m, at) * lit(herd, at),
                        threats.all[near], walls, alarm);
        }
        at.store(alarm.intensity, herd[col::flight_zone]);
        at.store(select(alarm.intensity > 0.0F, alarm.escape,
                        flushed(at.load(herd[col::escape]) * kept(herd, at))),
                 herd[col::escape]);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {
namespace {

HWY_EXPORT(watch);

void find_threats(const Context& context, const Watching& herd, const Cohort& cohort,
                  std::span<const Predator> predators, Threats& threats) {
    const Species& prey = context.conditions.species[cohort.species];
    const Box in_range = cohort.bounds.grown(prey.flight_zone.radius_m.most() + Crowd::rounding_m);
    const auto y_of = [](const Predator& predator) { return predator.place.y; };
    for (auto next = std::ranges::lower_bound(predators, in_range.low.y, {}, y_of);
         next != predators.end() && next->place.y <= in_range.high.y; ++next) {
        if (!in_range.contains(next->place)) continue;
        const Species& hunter = context.conditions.species[herd[col::species][next->slot]];
        if (hunter.hunts(prey) && hunter.name != prey.flight_zone.ignores)
            threats.all.push_back(*next);
    }
    std::ranges::sort(threats.all, {}, &Predator::id);
    threats.places.resize(threats.all.size());
    for (std::size_t i = 0; i < threats.all.size(); ++i)
        threats.places.set(i, threats.all[i].place);
}

}  // namespace

void watch_for_predators(const Context& context, const Watching& herd, const Cohort& cohort,
                         const Neighbours& neighbours) {
    const Species& species = context.conditions.species[cohort.species];
    static thread_local Threats threats;
    threats.all.clear();
    if (context.rules().escape && species.is_hunted && !neighbours.predators.empty())
        find_threats(context, herd, cohort, neighbours.predators, threats);
    SKITTISH_KERNEL(context.simd, watch)(context, herd, cohort, species, threats);
}

}  // namespace skittish
#endif
