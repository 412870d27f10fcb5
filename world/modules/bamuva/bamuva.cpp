// The senses and the one action of Delgado-Mata's BAMUVA creatures (thesis section 5.1).
#include "world/modules/bamuva/bamuva.hpp"

#include <fmt/core.h>

#include "body/motor/noise.hpp"
#include "common/maths/portable.hpp"
#include "world/module.hpp"
#include "world/scenario/elements.hpp"
#include "world/schedule.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

struct Whiskers {
    Trait range_m = 2;
    Trait angle_degrees = 40;
};

using Creature = View<Reads<col::species, col::position, col::heading, col::radius_m, col::wishes>>;

/// 1 if the body is stopped at once along `path`, and 0 if it can go all the way. A whisker is as
/// wide as the body, so no post slips between two.
float whisker_level(const Barriers& barriers, Vec2 from, Vec2 path, float radius_m) {
    if (barriers.is_clear(from, path, radius_m)) return 0;
    float free = 0;
    float step = 0.5F;
    for (int halving = 0; halving < 7; ++halving) {
        if (barriers.is_clear(from, path * (free + step), radius_m)) free += step;
        step /= 2;
    }
    return 1 - free;
}

/// `side` is 1 for the left whisker, 0 for the one ahead, and -1 for the right.
float feel_ahead(const Context& context, const Creature& herd, Slot slot, float side) {
    const auto& whiskers =
        context.conditions.species[herd[col::species][slot]].modules.get<Whiskers>();
    const Vec2 left =
        portable::direction(portable::radians(herd.own(whiskers.angle_degrees, slot)));
    const Vec2 turn = side == 0 ? Vec2{1, 0} : Vec2{left.x, side * left.y};
    return whisker_level(context.land.barriers, herd[col::position][slot],
                         rotated(herd[col::heading][slot], turn) * herd.own(whiskers.range_m, slot),
                         herd[col::radius_m][slot]);
}

/// To the beacon that the brain attends to, if there is one.
std::optional<Vec2> way_to_beacon(const Creature& herd, const Model& model, Slot slot) {
    const std::span<const Vec2> beacons = beacons_in(model.modules);
    const float number = herd[col::wishes][index(Wish::focus)][slot];
    const bool exists = number >= 1 && number <= static_cast<float>(beacons.size());
    if (!exists) return std::nullopt;
    return beacons[static_cast<std::size_t>(number) - 1] - herd[col::position][slot];
}

void add_bamuva_senses(Senses& senses) {
    for (const auto& [name, side] :
         {std::pair("whisker-left", 1.0F), {"whisker-ahead", 0.0F}, {"whisker-right", -1.0F}}) {
        senses.add(name, [own = side](const Context& context, const Creature& herd, Slot slot) {
            return feel_ahead(context, herd, slot, own);
        });
    }
    senses.add("beacon-near", [](const Creature& herd, const Model& model, Slot slot) {
        const std::optional<Vec2> way = way_to_beacon(herd, model, slot);
        return way ? 1 / (1 + length(*way)) : 0;
    });
    senses.add("beacon-bearing", [](const Creature& herd, const Model& model, Slot slot) {
        const std::optional<Vec2> way = way_to_beacon(herd, model, slot);
        const Vec2 heading = herd[col::heading][slot];
        return way ? static_cast<float>(portable::atan2(cross(heading, *way), dot(heading, *way)) /
                                        portable::pi)
                   : 0;
    });
    senses.add("whim", [](const Context& context, const Creature& herd, Slot slot) {
        const float time_s =
            herd.own(context.conditions.species[herd[col::species][slot]].jostle.time_s, slot);
        return std::clamp(noise_of(context, herd.id(slot), time_s).x / 2, -1.0F, 1.0F);
    });
}

/// The action `steer` turns the body itself, so it needs more than an Urge.
void steer_by_wishes(const Context& context,
                     const View<Urged, Gait, Reads<col::action, col::heading, col::wishes>,
                                Writes<col::turn_per_s>>& herd,
                     const Cohort& cohort) {
    const auto& motion = context.conditions.species[cohort.species].motion;
    const auto wishes = herd[col::wishes];
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        if (herd[col::action][slot] != Action::steer) continue;
        herd[col::turn_per_s][slot] =
            wishes[index(Wish::turn)][slot] *
            static_cast<float>(portable::radians(herd.own(motion.turn_degrees_per_s, slot)));
        const float speed_m_per_s =
            wishes[index(Wish::forward)][slot] * herd.own(motion.top_m_per_s.weight, slot);
        follow_urge(herd, slot, {gait_of(herd, slot), herd[col::heading][slot] * speed_m_per_s, 0});
    }
}

void read_beacons(const ScenarioFile& file, Model& model) {
    for (const xml::Element& beacon : file.root.children({"beacon"})) {
        std::vector<Vec2>& places = model.modules.edit<Beacons>().places;
        if (places.size() == limits::beacons)
            beacon.fail({}, fmt::format("expected at most {} of these", limits::beacons));
        places.push_back(read_point(beacon, "x", "y"));
    }
}

void read_whiskers(const xml::Element& root, Species& species) {
    auto& whiskers = species.modules.edit<Whiskers>();
    const xml::Element element = root.child("whiskers");
    element.read("range", whiskers.range_m, {0.01, 100, "metres"});
    element.read("angle", whiskers.angle_degrees, {0, 180, "degrees"});
}

void add_bamuva_phases(Schedule& schedule) {
    if (schedule.may_choose(Action::steer))
        schedule.at(Hook::act).for_walkers("steering", steer_by_wishes);
}

}  // namespace

extern const Module bamuva_module{.species_element = "whiskers",
                                  .read_scenario = read_beacons,
                                  .read_species = read_whiskers,
                                  .add_senses = add_bamuva_senses,
                                  .add_phases = add_bamuva_phases};

}  // namespace skittish
