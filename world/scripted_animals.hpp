#pragma once

#include <map>
#include <vector>

#include "body/census.hpp"
#include "world/model.hpp"

namespace skittish {

/// The animals that are moved from outside: along a script's waypoints, or by a watcher's hand.
/// Every band has the whole list, and moves those that it owns.
struct ScriptedAnimals {
    /// Every animal that has no brain. A path is the scenario's, or null if only a hand moves it.
    std::map<AnimalId, const std::vector<Waypoint>*> paths;
    std::map<AnimalId, Vec2> held;
};

/// Keeps held animals from taking steps of their own, and from eating.
void restrain_held_animals(const View<Reads<col::alive>, Writes<col::step, col::posture>>& herd,
                           const Cohort& cohort, const ScriptedAnimals& scripted);

using Carried =
    View<Reads<col::alive, col::running>, Writes<col::position, col::z, col::velocity, col::vz,
                                                 col::heading, col::posture, col::action>>;
void move_scripted_animals(const Context& context, const Carried& herd,
                           const ScriptedAnimals& scripted);

}  // namespace skittish
