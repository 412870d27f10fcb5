#include "world/cues.hpp"

namespace skittish {
namespace {

void cue_goal(const std::vector<Itinerary::Goal>& goals, const Context& context, Herd& herd,
              AnimalId id) {
    Bodies& bodies = herd.bodies;
    float& done = bodies.goals_done[id];
    const bool due = done >= 0 && done < static_cast<float>(goals.size()) &&
                     goals[static_cast<std::size_t>(done)].from_s <= context.time_s();
    herd.sense(Sense::goal)[id] = due ? 1 : 0;
    herd.goals.radius_m[id] = 0;
    if (!due) return;

    const Itinerary::Goal& goal = goals[static_cast<std::size_t>(done)];
    const Vec2 place = context.land.barriers.pushed_out(goal.place, bodies.radius_m[id]);
    herd.goals.place.set(id, place);
    herd.goals.radius_m[id] = goal.radius_m;
    herd.goals.m_per_s[id] = goal.m_per_s;
    const Vec2 here = bodies.position[id];
    if (length(place - here) > goal.radius_m || context.land.barriers.hides(here, place)) return;
    bodies.stayed_s[id] += context.dt_s();
    if (bodies.stayed_s[id] < goal.stay_s) return;
    bodies.stayed_s[id] = 0;
    ++done;
}

}  // namespace

void give_cues(const Scenario& scenario, const Context& context, Herd& herd) {
    Bodies& bodies = herd.bodies;
    const bool any_deed = !all_clear(bodies.deed, 0, herd.size());
    for (AnimalId id = 0; any_deed && id < herd.size(); ++id) {
        if (bodies.deed[id] == Deed::none) continue;
        bodies.deed_left_s[id] = std::max(bodies.deed_left_s[id] - context.dt_s(), 0.0F);
        if (bodies.deed_left_s[id] == 0) bodies.deed[id] = Deed::none;
    }
    AnimalId first = 0;
    for (const Group& group : scenario.groups) {
        const auto& [goals, acts] = group.itinerary;
        const AnimalId end = first + group.count;
        for (AnimalId id = first; id < end && !goals.empty(); ++id)
            cue_goal(goals, context, herd, id);
        for (const Itinerary::Act& act : acts) {
            if (first_tick_from(act.at_s, context.tick_rate_hz) != context.tick) continue;
            for (AnimalId id = first; id < end; ++id) {
                bodies.deed[id] = act.deed;
                bodies.deed_left_s[id] = act.lasts_s;
            }
        }
        first = end;
    }
}

}  // namespace skittish
