#pragma once

#include "body/motor/errands.hpp"
#include "body/neighbours.hpp"
#include "world/modules/generations/genes.hpp"

/// How the animals of a species with a <life> are born, grow, breed and die.
namespace skittish {

/// A species' <life>. docs/generations.md describes each value.
struct LifeCycle {
    Trait span_s = 1200;
    Trait matures_s = 240;
    Trait weans_s = 120;
    Trait newborn_size = 0.5F;
    Trait gestation_s = 60;
    Trait litter = 1;
    Trait rest_s = 120;
    Trait males = 0.5F;
    Trait mate_m = 5;
    Trait desire = 0;
    Trait fed = 0.5F;
    Trait cost = 0.2F;
    Trait follow_m = 3;
    Trait scatter_m = 0;
    Trait decays_s = 120;
    Trait running_cost = 0;
    Trait scanning_cost = 0;
    Trait puff_cost_s = 0;
    std::uint64_t capacity = 0;  ///< 0 for none
};

namespace col {
// clang-format off
/// It counts whole beats, and stops at death.
inline constexpr Of<"life.age", float> age_s{"s", bounds::positive, seen};
inline constexpr Of<"life.span", float> span_s{"s", bounds::positive, lasting};
inline constexpr Of<"life.dead_for", float> dead_for_s{"s", bounds::positive, lasting};
inline constexpr Of<"life.adult_pace", float> adult_pace{"", pace.bounds, lasting};
inline constexpr Of<"life.mother", AnimalId> mother{"", bounds::animal, seen, no_animal};
inline constexpr Of<"life.father", AnimalId> father{"", bounds::animal, seen, no_animal};
/// The founder that it descends from, from mother to mother, and the number of births between.
inline constexpr Of<"life.family", AnimalId> family{"", bounds::up_to(limits::animals), lasting};
inline constexpr Of<"life.generation", std::uint32_t> generation{"", family.bounds, lasting};
/// The father of the litter that she carries.
inline constexpr Of<"life.mate", AnimalId> mate{"", bounds::animal, lasting, no_animal};
/// Until she gives birth or, if she carries no litter, until she can mate.
inline constexpr Of<"life.wait", float> wait_s{"s", bounds::positive, lasting};
/// The male that she is going to.
inline constexpr Of<"life.suitor", AnimalId> suitor{"", bounds::animal, lasting, no_animal};
inline constexpr Of<"life.following", std::uint8_t> following{"", bounds::share, lasting};
// clang-format on
}  // namespace col

/// Lives move on in beats of about a second, since every birth moves the herd's columns.
inline Tick ticks_per_beat(const Context& context) { return context.ticks_at(1); }
inline float beat_s(const Context& context) {
    return static_cast<float>(ticks_per_beat(context) / context.tick_rate_hz);
}
inline bool starts_a_beat(const Context& context) {
    return context.tick % ticks_per_beat(context) == 0;
}
inline bool ends_a_beat(const Context& context) {
    return (context.tick + 1) % ticks_per_beat(context) == 0;
}

inline const LifeCycle& life_of(const Context& context, std::uint8_t species) {
    return context.conditions.species[species].modules.get<LifeCycle>();
}

using Fasting = View<Reads<col::species, col::fasted_s>>;
/// What is left of an animal's reserves: 1 if it is fully fed, and 0 as it starves.
float condition_of(const Context& context, const Fasting& herd, Slot slot);

using Growing = View<Reads<col::species, col::age_s, col::adult_pace>,
                     Writes<col::growth_left, col::radius_m, col::pace>>;
/// Gives a body the size and the pace of its age.
void grow(const Context& context, const Growing& herd, Slot slot);

using Ageing = View<Growing, Dying, Fasting, Reads<col::span_s, col::traits>,
                    Writes<col::age_s, col::dead_for_s, col::wait_s, col::fasted_s>>;
/// At the end of a beat, the living grow and age, the old die, and carcasses decay.
void age_animals(const Context& context, const Ageing& herd, Census& census, DeathLog& deaths);

using Spending =
    View<Reads<col::alive, col::running, col::posture, col::gland_wait_s>, Writes<col::fasted_s>>;
/// Charges what running, scanning and scent have cost in this tick.
void spend_reserves(const Context& context, const Spending& herd, const Cohort& cohort);

using Courting = View<Fasting,
                      Reads<col::alive, col::position, col::action, col::emotions, col::sex,
                            col::age_s, col::mother, col::father, col::breeding_values>,
                      Writes<col::mate, col::mates_values, col::wait_s, col::suitor>>;
/// At the start of a beat, each female that is ready mates with a male, or picks one to go to.
void court(const Context& context, const Courting& herd, const Cohort& cohort,
           const Neighbours& neighbours);

using Following = View<Travelling, Urged, Fasting,
                       Reads<col::alive, col::action, col::age_s, col::mother, col::suitor>,
                       Writes<col::following, col::turn_per_s>>;
/// The young go to their mothers, and females to their suitors, unless they have more to do.
void follow_leaders(const Context& context, const Following& herd, const Cohort& cohort,
                    const Journeys& journeys);

}  // namespace skittish
