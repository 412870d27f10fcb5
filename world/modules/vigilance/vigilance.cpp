// Vigilance. A grazer sees less with its head down, and so looks up now and then: more often when
// it has few companions, stands at the edge, or sees others looking.
#include "body/senses/nearest.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "world/module.hpp"
#include "world/schedule.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

/// A species' <vigilance>.
struct VigilanceHabits {
    Trait head_down = 0.3F;  ///< the share of its sight that it keeps
    Trait every_s = 10;      ///< of eating between two scans, when alone
    Trait scan_s = 4;
    Trait halved_by = 5;  ///< so many companions halve the rate
    Trait edge = 1;       ///< at the very edge, it scans 1 + this times as often as in the middle
    Trait contagion = 1;  ///< likewise, when all of its neighbours have their heads up
};

constexpr col::Of<"vigilance.scan_left", float> scan_left_s{"s", bounds::positive, Keep::lasting};
/// This is 0 with neighbours on every side, and 1 with all of them on one side, or with none.
constexpr col::Of<"vigilance.exposure", float> exposure{"", bounds::share, Keep::lasting};

/// A grazer's small steps and turns are made with its head down too.
void dim_sight(
    const Context& context,
    const View<Reads<col::action, col::posture, col::velocity>, Writes<col::head_down_loss>>& herd,
    const Cohort& cohort) {
    const Species& species = context.conditions.species[cohort.species];
    const Trait kept =
        context.rules().vigilance ? species.modules.get<VigilanceHabits>().head_down : 1;
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        const Posture posture = herd[col::posture][slot];
        const bool looks_up =
            posture == Posture::scanning || posture == Posture::standing ||
            length(herd[col::velocity][slot]) > 0.75F * herd.own(species.motion.walk_m_per_s, slot);
        const bool is_down = posture == Posture::eating || posture == Posture::drinking ||
                             (herd[col::action][slot] == Action::graze && !looks_up);
        herd[col::head_down_loss][slot] = is_down ? 1 - herd.own(kept, slot) : 0;
    }
}

using Deciding =
    View<Reads<col::species, col::alive, col::position, col::action, col::posture, col::flockmates>,
         Writes<scan_left_s, exposure>>;

void decide_to_scan(const Context& context, const Deciding& herd, const Cohort& cohort,
                    const Neighbours& neighbours) {
    constexpr std::size_t ring = 6;  // as many as can surround one animal
    const Species& species = context.conditions.species[cohort.species];
    if (!context.glancing(species)) return;
    const auto& habits = species.modules.get<VigilanceHabits>();
    const auto is_kin = [&](const Nearby& other) {
        return herd[col::species][other.slot] == cohort.species;
    };
    std::vector<Nearby> seen;
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        if (herd[col::alive][slot] == 0) continue;
        find_nearest_in_sight(context, neighbours.crowd, herd, slot,
                              herd.own(species.flocking.radius_m, slot), ring, is_kin, seen);
        const float each = 1 / std::max(static_cast<float>(seen.size()), 1.0F);
        Vec2 lopsidedness;
        float heads_up = 0;
        for (const Nearby& other : seen) {
            lopsidedness = lopsidedness + unit(other.offset) * each;
            if (herd[col::posture][other.slot] == Posture::scanning ||
                herd[col::action][other.slot] == Action::stand)
                heads_up += each;
        }
        herd[exposure][slot] = seen.empty() ? 1 : std::min(length(lopsidedness), 1.0F);
        if (herd[col::posture][slot] != Posture::eating || !context.rules().vigilance) continue;

        const float between_s =
            herd.own(habits.every_s, slot) *
            (1 + herd[col::flockmates][slot] / herd.own(habits.halved_by, slot)) *
            (1 + herd.own(habits.edge, slot)) /
            (1 + herd.own(habits.edge, slot) * herd[exposure][slot]) /
            (1 + herd.own(habits.contagion, slot) * heads_up);
        const std::array<float, 4> chance =
            draw(context.seed, Purpose::vigilance, herd.id(slot), context.tick);
        if (chance[0] >= portable::decay(context.glance_interval_s(species), between_s))
            herd[scan_left_s][slot] = herd.own(habits.scan_s, slot) * (0.5F + chance[1]);
    }
}

/// A scan breaks into the grazing automaton, which then goes back to eating.
void scan(const Context& context,
          const View<Urged, Reads<col::action>,
                     Writes<scan_left_s, col::turn_per_s, col::posture_left_s>>& herd,
          const Cohort& cohort) {
    const Species& species = context.conditions.species[cohort.species];
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        float& left_s = herd[scan_left_s][slot];
        if (herd[col::action][slot] != Action::graze) left_s = 0;
        if (left_s == 0) continue;
        left_s = std::max(left_s - context.dt_s(), 0.0F);
        follow_urge(herd, slot, {left_s > 0 ? Posture::scanning : Posture::lowering_head});
        herd[col::turn_per_s][slot] = 0;
        herd[col::posture_left_s][slot] =
            herd.own(species.grazing.dwell_s[index(Posture::lowering_head)], slot);
    }
}

void read_vigilance(const xml::Element& root, Species& species) {
    constexpr xml::Range lengths{0.01, 1e6, "seconds"};
    const xml::Element element = root.child("vigilance");
    if (!element.present()) return;
    auto& habits = species.modules.edit<VigilanceHabits>();
    element.read("head-down", habits.head_down, {0, 1});
    element.read("every", habits.every_s, lengths);
    element.read("scan", habits.scan_s, lengths);
    element.read("halved-by", habits.halved_by, {0.01, 1e9, "companions"});
    element.read("edge", habits.edge, {0, 100});
    element.read("contagion", habits.contagion, {0, 100});
}

void add_vigilance_senses(Senses& senses) {
    senses.report<exposure>("exposure");
    senses.add("scanning", [](const View<Reads<col::posture>>& herd, Slot slot) {
        return herd[col::posture][slot] == Posture::scanning ? 1.0F : 0.0F;
    });
}

void add_vigilance_phases(Schedule& schedule) {
    const Phases::Filter vigilant = schedule.walkers_with<VigilanceHabits>();
    if (!vigilant) return;
    schedule.at(Hook::prepare).for_cohorts("flockmates", dim_sight, vigilant);
    schedule.at(Hook::sense).for_cohorts("flockmates", decide_to_scan, vigilant);
    schedule.at(Hook::sense).end_pass();  // it reads the others' postures and actions
    schedule.at(Hook::act).for_cohorts("steering", scan, vigilant);
}

}  // namespace

extern const Module vigilance_module{.species_element = "vigilance",
                                     .read_species = read_vigilance,
                                     .add_senses = add_vigilance_senses,
                                     .add_phases = add_vigilance_phases};

}  // namespace skittish
