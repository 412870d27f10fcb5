// Who mates with whom, and who follows whom.
#include <utility>

#include "body/senses/nearest.hpp"
#include "world/modules/generations/life_cycle.hpp"

namespace skittish {
namespace {

bool is_ready_to_mate(const Context& context, const Courting& herd, const LifeCycle& life,
                      Slot slot) {
    return herd[col::sex][slot] == Sex::female && herd[col::alive][slot] != 0 &&
           herd[col::mate][slot] == no_animal && herd[col::wait_s][slot] == 0 &&
           herd[col::age_s][slot] >= herd.own(life.matures_s, slot) &&
           herd[col::action][slot] != Action::flee &&
           herd[col::emotions][desire_row][slot] >= herd.own(life.desire, slot) &&
           condition_of(context, herd, slot) >= herd.own(life.fed, slot);
}

/// Her father, her son, or her brother by either parent.
bool is_close_kin(const Courting& herd, Slot female, Slot male) {
    const auto shares = [&](auto parent) {
        return parent[female] != no_animal && parent[female] == parent[male];
    };
    return herd[col::father][female] == herd.id(male) ||
           herd[col::mother][male] == herd.id(female) || shares(herd[col::mother]) ||
           shares(herd[col::father]);
}

/// Flight, meat, water and a scenario's goals all come first, and so does grass for the
/// half-starved.
bool leaves_it_free(Action action, float condition) {
    using enum Action;
    if (action == graze) return condition >= 0.5F;
    return action == stand || action == ruminate || action == wander || action == rest ||
           action == stalk;
}

}  // namespace

// She takes the nearest grown male in sight, and close kin only if she sees no other.
void court(const Context& context, const Courting& herd, const Cohort& cohort,
           const Neighbours& neighbours) {
    if (!starts_a_beat(context)) return;
    const Species& species = context.conditions.species[cohort.species];
    const auto& life = species.modules.get<LifeCycle>();
    const Light light(context, species);
    std::vector<Nearby> found;
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        herd[col::suitor][slot] = no_animal;
        if (!is_ready_to_mate(context, herd, life, slot)) continue;
        const float mate_m = herd.own(life.mate_m, slot);
        const float range_m = std::max(light.dims(species.sight_m, herd, slot), mate_m);
        for (const bool takes_kin : {false, true}) {
            const auto is_suitable = [&](const Nearby& other) {
                return herd[col::species][other.slot] == cohort.species &&
                       herd[col::sex][other.slot] == Sex::male &&
                       herd[col::age_s][other.slot] >= herd.own(life.matures_s, other.slot) &&
                       (takes_kin || !is_close_kin(herd, slot, other.slot)) &&
                       context.land.barriers.in_the_way(herd[col::position][slot],
                                                        herd[col::position][other.slot],
                                                        0) == nullptr;
            };
            find_nearest(neighbours.crowd, herd.ids(), herd[col::position][slot], range_m, 1,
                         is_suitable, found);
            if (!found.empty()) break;
        }
        if (found.empty()) continue;
        const Nearby& male = found.front();
        if (male.distance_m > mate_m) {
            herd[col::suitor][slot] = male.id;
            continue;
        }
        herd[col::mate][slot] = male.id;
        herd[col::wait_s][slot] = herd.own(life.gestation_s, slot);
        for (std::size_t row = 0; row < genes_of(species).size(); ++row)
            herd[col::mates_values][row][slot] = herd[col::breeding_values][row][male.slot];
    }
}

void follow_leaders(const Context& context, const Following& herd, const Cohort& cohort,
                    const Journeys& journeys) {
    constexpr float walks_in_a_trot = 3;
    const Species& species = context.conditions.species[cohort.species];
    const auto& life = species.modules.get<LifeCycle>();
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        const bool was_following = std::exchange(herd[col::following][slot], 0) != 0;
        const bool is_young = herd[col::age_s][slot] < herd.own(life.weans_s, slot) &&
                              herd[col::suitor][slot] == no_animal;
        const Slot leader =
            herd.slot_of(is_young ? herd[col::mother][slot] : herd[col::suitor][slot]);
        if (leader == no_slot || herd[col::alive][leader] == 0 ||
            !leaves_it_free(herd[col::action][slot], condition_of(context, herd, slot)))
            continue;
        // It sets off at the full distance and stops at half, so that it does not dither.
        const Vec2 place = herd[col::position][leader];
        const float distance_m = length(place - herd[col::position][slot]);
        const float near_m = herd.own(is_young ? life.follow_m : life.mate_m, slot);
        if (distance_m < (was_following ? near_m / 2 : near_m) ||
            distance_m > herd.own(species.sight_m, slot))
            continue;
        const Errands errands(context, herd, journeys, slot);
        follow_urge(herd, slot,
                    errands.make_for(place, walks_in_a_trot * errands.walk_m_per_s(), distance_m));
        herd[col::turn_per_s][slot] = 0;
        herd[col::following][slot] = 1;
    }
}

}  // namespace skittish
