#include "world/goals.hpp"

namespace skittish {
namespace {

void pursue_goal(const std::vector<Goal>& goals, const Context& context, const Pursuing& herd,
                 Slot slot) {
    float& done = herd[col::goals_done][slot];
    const bool due = done >= 0 && done < static_cast<float>(goals.size()) &&
                     goals[static_cast<std::size_t>(done)].from_s <= context.time_s();
    herd[col::goal_due][slot] = due ? 1 : 0;
    herd[col::goal_radius_m][slot] = 0;
    if (!due) return;

    const Goal& goal = goals[static_cast<std::size_t>(done)];
    const Vec2 place = context.land.barriers.pushed_out(goal.place, herd[col::radius_m][slot]);
    herd[col::goal_place].set(slot, place);
    herd[col::goal_radius_m][slot] = goal.radius_m;
    herd[col::goal_m_per_s][slot] = goal.m_per_s;
    const Vec2 here = herd[col::position][slot];
    if (length(place - here) > goal.radius_m || context.land.barriers.hides(here, place)) return;
    herd[col::stayed_s][slot] += context.dt_s();
    if (herd[col::stayed_s][slot] < goal.stay_s) return;
    herd[col::stayed_s][slot] = 0;
    ++done;
}

}  // namespace

void pursue_goals(const Context& context, const Pursuing& herd, const Model& model) {
    for (const Group& group : model.groups) {
        if (group.goals.empty()) continue;
        for (const Slot slot : herd.by_id({group.first, group.end()}))
            pursue_goal(group.goals, context, herd, slot);
    }
}

}  // namespace skittish
