#pragma once

#include <span>

#include "body/neighbours.hpp"

/// The senses that the body itself acts on, or that keep their value between sniffs. Each reads the
/// bodies as they were at the start of the tick, and writes only to the animal that is sensing.
namespace skittish {

using Glancing =
    View<Reads<col::velocity>,
         Writes<col::flockmates, col::cohesion, col::alignment, col::spacing, col::lure>>;
/// At each glance: companions, the vectors of cohesion, spacing and alignment and, for an animal
/// with few companions, the way to those farther off.
void see_flockmates(const Context& context, const Glancing& herd, const Neighbours& neighbours);

using Crowding =
    View<Reads<col::species>, Writes<col::clearance_m, col::separation, col::crowding>>;
/// Crowding, and the vector of separation, from bodies of any species.
void feel_crowd(const Context& context, const Crowding& herd, const Neighbours& neighbours,
                Clearances& clearances);

using Alarm = View<Writes<col::flight_zone, col::escape>>;
/// Forgets the last tick's predators, all but the way to run.
void forget_predators(const Context& context, const Alarm& herd, const Cohort& cohort);
using Watching =
    View<Alarm,
         Reads<col::position, col::z, col::velocity, col::heading, col::alive, col::running>>;
/// The flight zone, and the vector of escape.
void watch_for_predators(const Context& context, const Watching& herd, const Census& census,
                         const Neighbours& neighbours);

using Hunting = View<Reads<col::species, col::position, col::radius_m, col::alive, col::posture>,
                     Writes<col::prey, col::carcass, col::food_at_mouth>>;
/// For a predator, the nearest prey and the nearest carcass in sight.
void look_for_prey(const Context& context, const Hunting& herd, const Census& census,
                   const Neighbours& neighbours);

using Sniffing = View<Reads<col::z>, Writes<col::scents, col::relays_smelt>>;
/// The three pheromones, from clouds in the order that Air::clouds gives.
void sniff(const Context& context, const Sniffing& herd, const Neighbours& neighbours,
           std::span<const Cloud> clouds);
/// A nose does not count a cloud that gives less than this share of its threshold.
inline constexpr float faintest_scent = 1e-3F;

// These two work at each sniff.
using FindingWater =
    View<Reads<col::position, col::radius_m>,
         Writes<col::pond, col::water_known, col::water_at_mouth, col::water_scent>>;
void sense_water(const Context& context, const FindingWater& herd, const Cohort& cohort);
using FindingFood = View<Reads<col::position, col::alive, col::carcass>,
                         Writes<col::food_at_mouth, col::food_scent>>;
void sense_food(const Context& context, const FindingFood& herd, const Cohort& cohort,
                const Grass& grass);
using FeelingPace = View<Reads<col::velocity>, Writes<col::running>>;
void feel_pace(const Context& context, const FeelingPace& herd, const Cohort& cohort);

/// A receptor reports no more beyond this multiple of its threshold.
inline constexpr float saturation = 10;
/// A mouth reaches this far beyond the body.
inline constexpr float mouth_reach_m = 0.6F;

}  // namespace skittish
