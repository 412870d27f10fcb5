// The game of Bian and Liu, "A Model of Chasing Behavior for Two Virtual Humans".
#include "world/modules/ring/ring.hpp"

#include "common/maths/portable.hpp"
#include "world/module.hpp"
#include "world/scenario/elements.hpp"
#include "world/schedule.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

using Players = View<Reads<col::species, col::position, col::velocity>>;

struct Rival {
    Slot slot;
    float turns;  ///< from the player, anticlockwise, from 0 to 1
    [[nodiscard]] float nearer_turns() const { return std::min(turns, 1 - turns); }
};

/// The nearest round the ring who hunts this animal, or whom it hunts.
std::optional<Rival> rival_of(const Context& context, const Players& herd, const Census& census,
                              const Ring& ring, Slot slot) {
    const std::vector<Species>& species = context.conditions.species;
    const Species& own = species[herd[col::species][slot]];
    const Vec2 here = herd[col::position][slot] - ring.centre;
    std::optional<Rival> nearest;
    for (std::size_t other = 0; other < species.size(); ++other) {
        if (!own.hunts(species[other]) && !species[other].hunts(own)) continue;
        for (const Slot member : census.living[other]) {
            const Vec2 there = herd[col::position][member] - ring.centre;
            const double turns =
                portable::atan2(cross(here, there), dot(here, there)) / (2 * portable::pi);
            const Rival rival{member, static_cast<float>(turns < 0 ? turns + 1 : turns)};
            if (!nearest || std::pair(rival.nearer_turns(), herd.id(member)) <
                                std::pair(nearest->nearer_turns(), herd.id(nearest->slot)))
                nearest = rival;
        }
    }
    return nearest;
}

/// Where drag balances the greatest force, if its legs allow that.
float fastest_m_per_s(const Context& context, const Players& herd, Slot slot) {
    const Species& species = context.conditions.species[herd[col::species][slot]];
    const auto own = [&](const Trait& trait) { return herd.own(trait, slot); };
    const float legs_m_per_s = own(species.motion.top_m_per_s.weight);
    if (!species.stamina) return legs_m_per_s;
    const Species::Stamina& stamina = *species.stamina;
    return std::min(legs_m_per_s, std::sqrt(own(stamina.force_n) /
                                            (own(stamina.drag_per_m) * own(stamina.mass_kg))));
}

std::optional<Rival> rival_if_any(const Context& context, const Players& herd, const Census& census,
                                  const Model& model, Slot slot) {
    const auto* const ring = model.modules.find<Ring>();
    return ring != nullptr ? rival_of(context, herd, census, *ring, slot) : std::nullopt;
}

float ring_gap(const Context& context, const Players& herd, const Census& census,
               const Model& model, Slot slot) {
    const std::optional<Rival> rival = rival_if_any(context, herd, census, model, slot);
    return rival ? 2 * rival->nearer_turns() : 0;
}

float rival_speed(const Context& context, const Players& herd, const Census& census,
                  const Model& model, Slot slot) {
    const std::optional<Rival> rival = rival_if_any(context, herd, census, model, slot);
    if (!rival) return 0;
    const float top_m_per_s = fastest_m_per_s(context, herd, rival->slot);
    return std::min(length(herd[col::velocity][rival->slot]) / std::max(top_m_per_s, 0.01F), 1.0F);
}

float ring_clock(const Context& context, const Model& model, Slot /*slot*/) {
    const auto* const ring = model.modules.find<Ring>();
    return ring != nullptr ? std::min(static_cast<float>(context.time_s()) / ring->limit_s, 1.0F)
                           : 0;
}

void keep_to_ring(const Context& context,
                  const View<Players, Reads<col::action, col::heading, col::pace>,
                             Writes<col::wanted_velocity>>& herd,
                  const Cohort& cohort, const Census& census, const Ring& ring) {
    /// A player turns back only when the other way round is less than half as far.
    constexpr float turn_back = 2.0F / 3;
    constexpr float back_to_line_m = 0.5F;
    constexpr float ease_per_s = 5;
    const Species& species = context.conditions.species[cohort.species];
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        const bool chasing = herd[col::action][slot] == Action::chase;
        if (!chasing && herd[col::action][slot] != Action::flee) continue;
        const std::optional<Rival> rival = rival_of(context, herd, census, ring, slot);
        if (!rival) continue;
        const Vec2 offset = herd[col::position][slot] - ring.centre;
        const Vec2 outward = unit(offset, {1, 0});
        const bool anticlockwise = cross(outward, herd[col::heading][slot]) >= 0;
        // How far the escaper leads, the way that this player faces.
        float lead_turns = anticlockwise == chasing ? rival->turns : 1 - rival->turns;
        Vec2 way = rotated(outward, {0, anticlockwise ? 1.0F : -1.0F});
        if (lead_turns > turn_back) {
            lead_turns = 1 - lead_turns;
            way = way * -1;
        }
        float speed_m_per_s =
            herd.own(species.motion.top_m_per_s.weight, slot) * herd[col::pace][slot];
        if (!chasing) {
            // Eq. 16's `run`: the far side is the safest place, and running on would close the gap.
            const auto short_m =
                static_cast<float>((0.5 - lead_turns) * 2 * portable::pi * ring.radius_m);
            speed_m_per_s =
                std::clamp(length(herd[col::velocity][rival->slot]) + ease_per_s * short_m, 0.0F,
                           speed_m_per_s);
        }
        const Vec2 inward = outward * ((ring.radius_m - length(offset)) / back_to_line_m);
        herd[col::wanted_velocity].set(slot, unit(way + inward) * speed_m_per_s);
    }
}

void read_ring(const ScenarioFile& file, Model& model) {
    const xml::Element element = file.root.child("ring");
    Ring ring{read_point(element, "x", "y")};
    element.read("radius", ring.radius_m, radii);
    element.read("limit", ring.limit_s, {0.01, limits::duration_s, "seconds"});
    if (element.present()) model.modules.edit<Ring>() = ring;
}

void add_ring_senses(Senses& senses) {
    senses.add("ring-gap", ring_gap);
    senses.add("ring-clock", ring_clock);
    senses.add("rival-speed", rival_speed);
}

void add_ring_phases(Schedule& schedule) {
    if (schedule.model().modules.find<Ring>() == nullptr) return;
    schedule.look_everywhere();
    schedule.at(Hook::steer).for_walkers("steering", keep_to_ring);
}

}  // namespace

extern const Module ring_module{.scenario_element = "ring",
                                .read_scenario = read_ring,
                                .add_senses = add_ring_senses,
                                .add_phases = add_ring_phases};

}  // namespace skittish
