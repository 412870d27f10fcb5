#include <numeric>
#include <utility>

#include "body/senses/senses.hpp"
#include "common/maths/portable.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/senses/flight_zone.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

void forget(const Context& context, const Alarm& herd, const Cohort& cohort,
            const Species& species) {
    const float kept = portable::decay(context.dt_s(), species.flight_zone.memory_s);
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        at.store(0.0F, herd[col::flight_zone]);
        at.store(flushed(at.load(herd[col::escape]) * kept), herd[col::escape]);
    }
}

/// What one strip's prey know and have seen, in its order. A vector of them is fetched only when a
/// predator first comes near it.
class Lookouts {
  public:
    Column z;
    Vec2Column heading;
    Column alive;
    Column running;
    Column intensity;
    Vec2Column escape;

    void reset(Span items) {
        first_ = items.begin;
        fetched_.assign(items.size() / lane_count + 1, 0);
        for (Column* column :
             {&z, &heading.x, &heading.y, &alive, &running, &intensity, &escape.x, &escape.y})
            column->resize(std::max<std::size_t>(column->size(), items.size()));
    }

    /// Where the items `at` are in these columns.
    HWY_INLINE Lanes fetch(const Lanes& at, const Watching& herd, const std::vector<Slot>& slots) {
        const Lanes here(at.first - first_, at.first - first_ + at.count);
        if (std::exchange(fetched_[here.first / lane_count], 1) != 0) return here;
        here.store(at.gather(herd[col::z], slots), z);
        here.store(at.gather(herd[col::heading], slots), heading);
        here.store(at.gather(herd[col::alive], slots), alive);
        here.store(at.gather(herd[col::running], slots), running);
        here.store(0.0F, intensity);
        here.store(Real2{0.0F, 0.0F}, escape);
        return here;
    }

    HWY_INLINE void report(Span items, const Watching& herd, const std::vector<Slot>& slots) const {
        for (std::size_t i = 0; i < items.size(); i += lane_count) {
            if (fetched_[i / lane_count] == 0) continue;
            const Lanes here(i, items.size());
            for (const std::uint32_t seer : here.where(here.load(intensity) > 0.0F)) {
                herd[col::flight_zone][slots[first_ + seer]] = intensity[seer];
                herd[col::escape].set(slots[first_ + seer], escape[seer]);
            }
        }
    }

  private:
    std::size_t first_ = 0;
    std::vector<std::uint8_t> fetched_;
};

// Inside the zone's radius R, intensity is inversely proportional to distance: min(1, R / 2d).
// Delgado-Mata's eq. 5.15 to 5.27, with the blind spot tested as an angle.
void watch(const Context& context, const Watching& herd, const Strips& prey, std::size_t species,
           std::size_t strip, std::span<const Slot> predators) {
    const auto& zone = context.conditions.species[species].flight_zone;

    const Span all = prey.items(strip);
    const float blind_cosine =
        portable::direction(portable::radians(zone.blind_spot_degrees / 2)).x;
    thread_local Lookouts lookouts;
    lookouts.reset(all);
    std::vector<const Barrier*> walls;
    for (const Slot predator : predators) {
        const Vec2 threat = herd[col::position][predator];
        const Box in_range = Box::around(threat).grown(zone.radius_m);
        context.land.barriers.walls_in(in_range, walls);
        // A predator that rushes raises the whole urge to run, and one that stands only part of it.
        constexpr float rush_m_per_s = 5;
        const float rush = std::min(length(herd[col::velocity][predator]) / rush_m_per_s, 1.0F);
        const float urgency = zone.still + (1 - zone.still) * rush;
        const Vec2 expected = threat + herd[col::velocity][predator] * zone.lead_s;

        const Span near = prey.items_in(strip, in_range);
        for (std::size_t i = near.begin - (near.begin - all.begin) % lane_count; i < near.end;
             i += lane_count) {
            const Lanes at(i, all.end);
            const Real2 position = at.load(prey.position);
            const Real2 away = position - everywhere(threat);
            if (!any(at.used() & (dot(away, away) < square(zone.radius_m)))) continue;
            const Lanes here = lookouts.fetch(at, herd, prey.slots);
            const Real rise_m = here.load(lookouts.z) - herd[col::z][predator];
            const Real distance_m2 = dot(away, away) + rise_m * rise_m;
            const Real2 heading = here.load(lookouts.heading);
            // An animal in flight keeps glancing back.
            Mask blind =
                (here.load(lookouts.running) <= 0.0F) & (Real(zone.blind_spot_degrees) > 0.0F);
            if (any(blind)) blind = blind & (dot(away, heading) > blind_cosine * length(away));
            const Mask seen = (distance_m2 < square(zone.radius_m)) &
                              (here.load(lookouts.alive) > 0.0F) & !blind &
                              !hidden(walls, position, threat);
            const Real intensity =
                only(seen, min(0.5F * zone.radius_m / max(sqrt(distance_m2), 1e-6F), 1.0F));

            const Real2 clear = position - everywhere(expected);
            const Real clear_m = length(clear);
            const Real2 way =
                select(clear_m > 1e-3F, clear * (1.0F / max(clear_m, 1e-3F)), heading);
            here.store(max(here.load(lookouts.intensity), intensity), lookouts.intensity);
            here.store(here.load(lookouts.escape) + only(seen, way * (intensity * urgency)),
                       lookouts.escape);
        }
    }
    lookouts.report(all, herd, prey.slots);
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

namespace {

/// The predators that are near each strip of a flock, by species and then by id.
class Threats {
  public:
    Threats(const Context& context, const Watching& herd, const Census& census, const Species& prey,
            const Strips& flock) {
        const std::vector<Species>& species = context.conditions.species;
        std::vector<std::pair<Slot, Span>> reached;
        for (std::size_t hunter = 0; hunter < species.size(); ++hunter) {
            if (!species[hunter].hunts(prey) || species[hunter].name == prey.flight_zone.ignores)
                continue;
            for (const Slot slot : census.living[hunter]) {
                const Box zone =
                    Box::around(herd[col::position][slot]).grown(prey.flight_zone.radius_m);
                if (const Span strips = flock.strips_in(zone); strips.begin < strips.end)
                    reached.emplace_back(slot, strips);
            }
        }
        if (reached.empty()) return;
        // A counting sort, in which each strip's cursor ends at the start of the next strip.
        starts_.resize(flock.strip_count() + 2);
        for (const auto& [slot, strips] : reached) {
            for (std::size_t strip = strips.begin; strip < strips.end; ++strip)
                ++starts_[strip + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        slots_.resize(starts_.back());
        for (const auto& [slot, strips] : reached) {
            for (std::size_t strip = strips.begin; strip < strips.end; ++strip)
                slots_[starts_[strip + 1]++] = slot;
        }
    }

    [[nodiscard]] bool none() const { return slots_.empty(); }
    [[nodiscard]] std::span<const Slot> near(std::size_t strip) const {
        return std::span(slots_).subspan(starts_[strip], starts_[strip + 1] - starts_[strip]);
    }

  private:
    std::vector<std::uint32_t> starts_;
    std::vector<Slot> slots_;
};

}  // namespace

HWY_EXPORT(watch);
HWY_EXPORT(forget);

void forget_predators(const Context& context, const Alarm& herd, const Cohort& cohort) {
    SKITTISH_KERNEL(context.simd, forget)(context, herd, cohort,
                                          context.conditions.species[cohort.species]);
}

void watch_for_predators(const Context& context, const Watching& herd, const Census& census,
                         const Neighbours& neighbours) {
    if (!context.rules().escape) return;
    const std::vector<Species>& species = context.conditions.species;
    for (std::size_t prey = 0; prey < species.size(); ++prey) {
        if (census.living[prey].empty() || species[prey].diet != Diet::grass) continue;
        const Strips& flock = neighbours.flocks[prey].strips;
        // Predators are few, so each strip of prey is given those that are near it, in a fixed
        // order.
        const Threats threats(context, herd, census, species[prey], flock);
        if (threats.none()) continue;
        context.threads.for_ranges(
            flock.strip_count(), flock.size(), [&](std::size_t begin, std::size_t end) {
                for (std::size_t strip = begin; strip < end; ++strip) {
                    if (threats.near(strip).empty()) continue;
                    SKITTISH_KERNEL(context.simd, watch)(context, herd, flock, prey, strip,
                                                         threats.near(strip));
                }
            });
    }
}

}  // namespace skittish
#endif
