#pragma once

#include "body/columns.hpp"
#include "world/model.hpp"

namespace skittish {

using Pursuing = View<Reads<col::position, col::radius_m>,
                      Writes<col::goals_done, col::stayed_s, col::goal_due, col::goal_place,
                             col::goal_radius_m, col::goal_m_per_s>>;
/// Tells each animal the <goal> that is due, and moves on to the next once it has stayed there.
void pursue_goals(const Context& context, const Pursuing& herd, const Model& model);

}  // namespace skittish
