// Starting and stopping together. A grazer sets off, or stops, at a rate that rises with the share
// of its neighbours that have done so. The herd then moves in bouts, and has no leader.
#include "body/senses/nearest.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "world/module.hpp"
#include "world/schedule.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

/// A species' <copying>. Each rate is per minute.
struct CopyingHabits {
    Trait range_m = 40;
    std::size_t neighbours = 10;
    Trait start = 0.5F;      ///< when no neighbour is moving
    Trait follow = 4;        ///< more, when all are
    Trait stop = 2;          ///< when all are moving
    Trait linger = 4;        ///< more, when none is
    Trait heed_s = 3;        ///< to turn to the way that the others walk
    Trait veer_degrees = 5;  ///< the SD of a walker's own turning over a second

    /// The share of others moving at which as many start as stop. An animal that copies nobody
    /// acts as if it saw this.
    [[nodiscard]] float steady_share() const {
        float share = 0.5F;
        for (int round = 0; round < 30; ++round) {
            const float starting = start.usual + follow.usual * share;
            share = starting / std::max(starting + stop.usual + linger.usual * (1 - share), 1e-9F);
        }
        return share;
    }
};

constexpr col::Of<"copying.walking", std::uint8_t> walking_on{"", bounds::share, Keep::lasting};
/// The way that it means to walk. Its flockmates' pull turns its body, but not this.
constexpr col::Of<"copying.bearing", Vec2> walking_way{"", bounds::direction, Keep::lasting};
constexpr col::Of<"copying.moving", float> others_moving{"", bounds::share, Keep::lasting};

using Copying = View<Reads<col::species, col::alive, col::position, col::velocity, col::heading,
                           col::action, col::radius_m>,
                     Writes<walking_on, walking_way, others_moving>>;

Vec2 next_way(const Context& context, const Copying& herd, Slot slot, const Species& species,
              Vec2 others_way, float chance) {
    constexpr float look_ahead_m = 3;
    const auto& habits = species.modules.get<CopyingHabits>();
    const float interval_s = context.glance_interval_s(species);
    Vec2 way = unit(herd[walking_way][slot], herd[col::heading][slot]);
    way = unit(way + others_way * (interval_s / herd.own(habits.heed_s, slot)), way);
    if (herd[walking_on][slot] == 0) return way;
    // A uniform number from -1 to 1 has a variance of a third.
    const double veer =
        herd.own(habits.veer_degrees, slot) * std::sqrt(3 * interval_s) * either_way(chance);
    way = rotated(way, portable::direction(portable::radians(veer)));
    const bool is_clear = context.land.barriers.is_clear(
        herd[col::position][slot], way * look_ahead_m, herd[col::radius_m][slot]);
    // The body has already turned aside from whatever is in the way.
    return is_clear ? way : unit(herd[col::heading][slot]);
}

void copy_neighbours(const Context& context, const Copying& herd, const Cohort& cohort,
                     const Neighbours& neighbours) {
    const Species& species = context.conditions.species[cohort.species];
    if (!context.glancing(species)) return;
    const auto& habits = species.modules.get<CopyingHabits>();
    const bool copies = context.rules().copying;
    const float steady = copies ? 0 : habits.steady_share();
    const Light light(context, species);
    const auto is_kin = [&](const Nearby& other) {
        return herd[col::species][other.slot] == cohort.species;
    };
    std::vector<Nearby> seen;
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        if (herd[col::alive][slot] == 0) continue;
        find_nearest_in_sight(context, neighbours.crowd, herd, slot,
                              light.dims(habits.range_m, herd, slot), habits.neighbours, is_kin,
                              seen);
        float moving = 0;
        Vec2 ways;
        for (const Nearby& other : seen) {
            const Vec2 velocity = herd[col::velocity][other.slot];
            if (length(velocity) < herd.own(species.motion.walk_m_per_s, slot) / 2) continue;
            ++moving;
            ways = ways + unit(velocity);
        }
        const float each = 1 / std::max(static_cast<float>(seen.size()), 1.0F);
        herd[others_moving][slot] = std::min(moving * each, 1.0F);

        const float share = copies ? herd[others_moving][slot] : steady;
        const bool walks = herd[walking_on][slot] != 0;
        const float per_minute =
            walks ? herd.own(habits.stop, slot) + herd.own(habits.linger, slot) * (1 - share)
                  : herd.own(habits.start, slot) + herd.own(habits.follow, slot) * share;
        const std::array<float, 4> chance =
            draw(context.seed, Purpose::copying, herd.id(slot), context.tick);
        const bool switches =
            chance[0] >= portable::decay(per_minute * context.glance_interval_s(species), 60);
        herd[walking_on][slot] =
            herd[col::action][slot] == Action::graze && walks != switches ? 1 : 0;
        herd[walking_way].set(
            slot, next_way(context, herd, slot, species, copies ? ways * each : Vec2{}, chance[1]));
    }
}

/// A bout of walking takes the place of whatever the grazing automaton would do.
void walk_on(const Context& context,
             const View<Urged, Reads<col::action, col::pace, walking_on, walking_way>,
                        Writes<col::turn_per_s, col::posture_left_s>>& herd,
             const Cohort& cohort) {
    const Species& species = context.conditions.species[cohort.species];
    for (Slot slot = cohort.begin; slot < cohort.end && context.rules().grazing; ++slot) {
        if (herd[walking_on][slot] == 0 || herd[col::action][slot] != Action::graze) continue;
        follow_urge(herd, slot,
                    {Posture::walking,
                     herd[walking_way][slot] *
                         (herd.own(species.motion.walk_m_per_s, slot) * herd[col::pace][slot])});
        herd[col::sociable][slot] = 1;
        herd[col::turn_per_s][slot] = 0;
        herd[col::posture_left_s][slot] = 0;
    }
}

void read_copying(const xml::Element& root, Species& species) {
    constexpr xml::Range rates{0, 600, "times a minute"};
    const xml::Element element = root.child("copying");
    if (!element.present()) return;
    auto& habits = species.modules.edit<CopyingHabits>();
    element.read("range", habits.range_m, {0, 1000, "metres"});
    habits.neighbours = element.count("neighbours", 1, limits::watched).value_or(habits.neighbours);
    element.read("start", habits.start, rates);
    element.read("follow", habits.follow, rates);
    element.read("stop", habits.stop, rates);
    element.read("linger", habits.linger, rates);
    element.read("heed", habits.heed_s, {0.01, 1e9, "seconds"});
    element.read("veer", habits.veer_degrees, {0, 360, "degrees"});
}

void add_copying_phases(Schedule& schedule) {
    const Phases::Filter copiers = schedule.walkers_with<CopyingHabits>();
    if (!copiers) return;
    schedule.look_as_far_as([](const Species& species) {
        const auto* const habits = species.modules.find<CopyingHabits>();
        return habits != nullptr ? habits->range_m.most() : 0;
    });
    schedule.at(Hook::sense).for_cohorts("flockmates", copy_neighbours, copiers);
    schedule.at(Hook::act).for_cohorts("steering", walk_on, copiers);
}

}  // namespace

extern const Module copying_module{
    .species_element = "copying",
    .read_species = read_copying,
    .add_senses = [](Senses& senses) { senses.report<others_moving>("others-moving"); },
    .add_phases = add_copying_phases};

}  // namespace skittish
