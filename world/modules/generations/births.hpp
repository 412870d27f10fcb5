#pragma once

#include "world/brains.hpp"
#include "world/modules/generations/life_cycle.hpp"

namespace skittish {

/// What each of the scenario's groups says of its animals' sex. It is in Model::modules.
struct FoundersSexes {
    std::vector<Sex> by_group;
};

using Bearing = View<
    Newborn, NewBrain, Inheriting, Growing, Reads<col::posture>,
    Writes<col::sex, col::age_s, col::span_s, col::adult_pace, col::mother, col::father,
           col::family, col::generation, col::mate, col::mates_values, col::wait_s, col::fasted_s>>;

/// Gives the scenario's animals their sexes, ages and genes.
void start_lives(const Context& context, const Model& model, const State& state,
                 const Bearing& herd);
/// At the end of a beat, adds the young that are due, and drops the carcasses that have decayed. If
/// the young would pass the population limit, none is born, and the run ends.
void renew_herd(const Context& context, const Model& model, const Bands& bands, State& state,
                Census& census);

}  // namespace skittish
