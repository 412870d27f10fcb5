#include "body/ring.hpp"

#include "common/maths/portable.hpp"

namespace skittish {
namespace {

struct Rival {
    AnimalId id;
    float turns;  ///< from the player, anticlockwise, from 0 to 1
    [[nodiscard]] float nearer_turns() const { return std::min(turns, 1 - turns); }
};

/// The nearest round the ring who hunts this animal, or whom it hunts.
std::optional<Rival> rival_of(const Context& context, const Herd& herd, const Ring& ring,
                              AnimalId id) {
    const std::vector<Species>& species = context.conditions.species;
    const Species& own = species[herd.species[id]];
    const Vec2 here = herd.bodies.position[id] - ring.centre;
    std::optional<Rival> nearest;
    for (std::size_t other = 0; other < species.size(); ++other) {
        if (!own.hunts(species[other]) && !species[other].hunts(own)) continue;
        for (const AnimalId member : herd.flocks[other].members) {
            const Vec2 there = herd.bodies.position[member] - ring.centre;
            const double turns =
                portable::atan2(cross(here, there), dot(here, there)) / (2 * portable::pi);
            const Rival rival{member, static_cast<float>(turns < 0 ? turns + 1 : turns)};
            if (!nearest || rival.nearer_turns() < nearest->nearer_turns()) nearest = rival;
        }
    }
    return nearest;
}

/// Where drag balances the greatest force, if its legs allow that.
float fastest_m_per_s(const Species& species) {
    const float legs_m_per_s = species.motion.top_m_per_s.weight;
    if (!species.stamina) return legs_m_per_s;
    const Species::Stamina& stamina = *species.stamina;
    return std::min(legs_m_per_s,
                    std::sqrt(stamina.force_n / (stamina.drag_per_m * stamina.mass_kg)));
}

}  // namespace

void watch_ring(const Context& context, Herd& herd) {
    if (!context.land.ring) return;
    const Ring& ring = *context.land.ring;
    for (const AnimalId id : herd.living) {
        herd.sense(Sense::ring_clock)[id] =
            std::min(static_cast<float>(context.time_s()) / ring.limit_s, 1.0F);
        float& gap = herd.sense(Sense::ring_gap)[id] = 0;
        float& speed = herd.sense(Sense::rival_speed)[id] = 0;
        const std::optional<Rival> rival = rival_of(context, herd, ring, id);
        if (!rival) continue;
        const float top_m_per_s =
            fastest_m_per_s(context.conditions.species[herd.species[rival->id]]);
        gap = 2 * rival->nearer_turns();
        speed =
            std::min(length(herd.bodies.velocity[rival->id]) / std::max(top_m_per_s, 0.01F), 1.0F);
    }
}

void keep_to_ring(const Context& context, Herd& herd, const Cohort& cohort,
                  const Species& species) {
    /// A player turns back only when the other way round is less than half as far.
    constexpr float turn_back = 2.0F / 3;
    constexpr float back_to_line_m = 0.5F;
    constexpr float ease_per_s = 5;
    if (!context.land.ring) return;
    const Ring& ring = *context.land.ring;
    for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
        const bool chasing = herd.action[id] == Action::chase;
        if (!chasing && herd.action[id] != Action::flee) continue;
        const std::optional<Rival> rival = rival_of(context, herd, ring, id);
        if (!rival) continue;
        const Vec2 offset = herd.bodies.position[id] - ring.centre;
        const Vec2 outward = unit(offset, {1, 0});
        const bool anticlockwise = cross(outward, herd.bodies.heading[id]) >= 0;
        // How far the escaper leads, the way that this player faces.
        float lead_turns = anticlockwise == chasing ? rival->turns : 1 - rival->turns;
        Vec2 way = rotated(outward, {0, anticlockwise ? 1.0F : -1.0F});
        if (lead_turns > turn_back) {
            lead_turns = 1 - lead_turns;
            way = way * -1;
        }
        float speed_m_per_s = species.motion.top_m_per_s.weight * herd.bodies.pace[id];
        if (!chasing) {
            // Eq. 16's `run`: the far side is the safest place, and running on would close the gap.
            const auto short_m =
                static_cast<float>((0.5 - lead_turns) * 2 * portable::pi * ring.radius_m);
            speed_m_per_s =
                std::clamp(length(herd.bodies.velocity[rival->id]) + ease_per_s * short_m, 0.0F,
                           speed_m_per_s);
        }
        const Vec2 inward = outward * ((ring.radius_m - length(offset)) / back_to_line_m);
        herd.plan.velocity.set(id, unit(way + inward) * speed_m_per_s);
    }
}

}  // namespace skittish
