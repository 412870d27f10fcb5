// Hunting in packs. Each hunter makes for the pack's quarry and keeps away from its mates, which
// spreads them round it, after Muro et al., "Wolf-pack (Canis lupus) hunting strategies emerge from
// simple rules in computational simulations" (2011).
#include "body/senses/nearest.hpp"
#include "common/maths/portable.hpp"
#include "world/module.hpp"
#include "world/schedule.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

/// A species' <pack>.
struct PackHabits {
    Trait range_m = 120;
    Trait spread = 5;  ///< its speed round the quarry, over its speed toward it
};

/// Any prey that is this near is worth more than the quarry.
constexpr float chance_m = 5;

/// From -1 to 1: how much it wants to go anticlockwise round its quarry.
constexpr col::Of<"pack.flanking", float> flanking{"", bounds::within(1), Keep::tick};
/// From 0 to 1: how much it holds back for mates that are farther from the quarry.
constexpr col::Of<"pack.waiting", float> waiting{"", bounds::share, Keep::tick};
constexpr col::Of<"pack.mates", float> has_mates{"", bounds::share, Keep::tick};

using Teaming = View<Reads<col::species, col::alive, col::position>,
                     Writes<col::prey, flanking, waiting, has_mates>>;

/// Those of its own kind within range, itself included, in the order of their ids.
void find_pack(const Teaming& herd, std::span<const Predator> predators, Slot slot, float range_m,
               std::vector<Predator>& pack) {
    const Vec2 here = herd[col::position][slot];
    const float reach_m = range_m + Crowd::rounding_m;
    const auto y_of = [](const Predator& predator) { return predator.place.y; };
    pack.clear();
    for (auto next = std::ranges::lower_bound(predators, here.y - reach_m, {}, y_of);
         next != predators.end() && next->place.y <= here.y + reach_m; ++next) {
        if (herd[col::species][next->slot] == herd[col::species][slot] &&
            length(next->place - here) <= range_m)
            pack.push_back(*next);
    }
    if (pack.size() > limits::watched) {
        std::ranges::nth_element(
            pack, pack.begin() + limits::watched, {},
            [&](const Predator& mate) { return std::pair(length(mate.place - here), mate.id); });
        pack.resize(limits::watched);
    }
    std::ranges::sort(pack, {}, &Predator::id);
}

/// Each mate pushes it on round the quarry, less the farther round that mate is. The pushes cancel
/// when the pack is spread evenly, and their mean spreads a large pack as fast as a small one.
float flanking_urge(std::span<const Predator> pack, AnimalId own, Vec2 here, Vec2 quarry) {
    double urge = 0;
    for (const Predator& mate : pack) {
        if (mate.id == own) continue;
        const double ahead = portable::atan2(cross(mate.place - quarry, here - quarry),
                                             dot(mate.place - quarry, here - quarry));
        const bool anticlockwise = ahead == 0 ? own > mate.id : ahead > 0;
        urge += (anticlockwise ? 1 : -1) * (1 - std::abs(ahead) / portable::pi);
    }
    return static_cast<float>(std::clamp(urge / static_cast<double>(pack.size() - 1), -1.0, 1.0));
}

/// The pack closes in abreast, or the one in the middle would flush the quarry too soon.
float waiting_urge(std::span<const Predator> pack, Vec2 here, Vec2 quarry) {
    constexpr float lead_m = 5;
    float mean_m = 0;
    for (const Predator& mate : pack)
        mean_m += length(mate.place - quarry) / static_cast<float>(pack.size());
    return std::clamp((mean_m - length(here - quarry)) / lead_m, 0.0F, 1.0F);
}

// The quarry is the prey that is nearest to the middle of the pack, so all agree on it with no
// signal and no leader.
void choose_quarry(const Context& context, const Teaming& herd, const Cohort& cohort,
                   const Neighbours& neighbours) {
    const Species& species = context.conditions.species[cohort.species];
    const Light light(context, species);
    std::vector<Predator> pack;
    std::vector<Nearby> found;
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        herd[flanking][slot] = herd[waiting][slot] = herd[has_mates][slot] = 0;
        if (herd[col::alive][slot] == 0 || !context.rules().packs) continue;
        find_pack(herd, neighbours.predators, slot,
                  herd.own(species.modules.get<PackHabits>().range_m, slot), pack);
        herd[has_mates][slot] = pack.size() > 1 ? 1 : 0;
        const Vec2 here = herd[col::position][slot];
        const Slot nearest = herd.slot_of(herd[col::prey][slot]);
        if (pack.size() < 2 || nearest == no_slot ||
            length(herd[col::position][nearest] - here) < chance_m)
            continue;

        Vec2 middle;
        for (const Predator& mate : pack)
            middle = middle + mate.place * (1 / static_cast<float>(pack.size()));
        const float sight_m = light.dims(species.sight_m, herd, slot);
        const auto is_fair_game = [&](const Nearby& other) {
            const Vec2 place = herd[col::position][other.slot];
            return species.hunts(context.conditions.species[herd[col::species][other.slot]]) &&
                   length(place - here) < sight_m && !context.hides(here, place);
        };
        find_nearest(neighbours.crowd, herd.ids(), middle, length(middle - here) + sight_m, 1,
                     is_fair_game, found);
        if (found.empty()) continue;
        herd[col::prey][slot] = found.front().id;
        const Vec2 quarry = herd[col::position][found.front().slot];
        herd[flanking][slot] = flanking_urge(pack, herd.id(slot), here, quarry);
        herd[waiting][slot] = waiting_urge(pack, here, quarry);
    }
}

/// They spread as they stalk. Once the chase is on, each runs straight at the quarry.
void fan_out(const Context& context,
             const View<Reads<col::action, flanking, waiting>, Writes<col::wanted_velocity>>& herd,
             const Cohort& cohort) {
    const Trait& spread =
        context.conditions.species[cohort.species].modules.get<PackHabits>().spread;
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        if (herd[col::action][slot] != Action::stalk) continue;
        // To one that faces its quarry, anticlockwise round it is to the right.
        const Vec2 way{1 - herd[waiting][slot], -herd.own(spread, slot) * herd[flanking][slot]};
        const Vec2 turn = way * (1 / std::max(length(way), 1.0F));
        herd[col::wanted_velocity].set(slot, rotated(herd[col::wanted_velocity][slot], turn));
    }
}

void read_pack(const xml::Element& root, Species& species) {
    const xml::Element element = root.child("pack");
    if (!element.present()) return;
    if (species.diet != Diet::meat) element.fail({}, "expected this only where the diet is meat");
    auto& habits = species.modules.edit<PackHabits>();
    element.read("range", habits.range_m, {0, 1000, "metres"});
    element.read("spread", habits.spread, {0, 100});
}

void add_pack_phases(Schedule& schedule) {
    const Phases::Filter in_packs = schedule.walkers_with<PackHabits>();
    if (!in_packs) return;
    schedule.look_as_far_as([](const Species& species) {
        const auto* const habits = species.modules.find<PackHabits>();
        return habits != nullptr ? habits->range_m.most() : 0;
    });
    schedule.at(Hook::sense).for_cohorts("predators and prey", choose_quarry, in_packs);
    schedule.at(Hook::act).for_cohorts("steering", fan_out, in_packs);
}

}  // namespace

extern const Module packs_module{
    .species_element = "pack",
    .read_species = read_pack,
    .add_senses = [](Senses& senses) { senses.report<has_mates>("pack"); },
    .add_phases = add_pack_phases};

}  // namespace skittish
