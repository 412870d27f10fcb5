#pragma once

#include <span>

#include "body/herd.hpp"

/// The senses. Each reads the bodies as they were at the start of the tick, and writes only the
/// percepts and surroundings of the animal that is sensing.
namespace skittish {

/// Sorts the living by place. Every other sense needs this first.
void index_neighbours(const Context& context, Herd& herd);

/// At each glance: companions, the vectors of cohesion, spacing and alignment and, for an animal
/// with few companions, the way to those farther off.
void see_flockmates(const Context& context, Herd& herd);
/// Crowding, and the vector of separation, from bodies of any species.
void feel_crowd(const Context& context, Herd& herd);
/// The flight zone, and the vector of escape.
void watch_for_predators(const Context& context, Herd& herd);
/// For a predator, the nearest prey and the nearest carcass in sight.
void look_for_prey(const Context& context, Herd& herd);
/// For a herder, the flock in sight: its centre, its farthest stray, and whether all are folded.
void eye_flock(const Context& context, Herd& herd);
/// Whether every living animal of the kinds that `herder` works is in the fold, seen or not.
bool all_in_fold(const Context& context, const Herd& herd, const Species& herder);
/// The three pheromones.
void sniff(const Context& context, std::span<const Cloud> clouds, Herd& herd);
/// Food and water, by nose and mouth, and the heat.
void sense_ground(const Context& context, const Grass& grass, Herd& herd);
/// What the body itself is doing.
void feel_self(const Context& context, Herd& herd);

// These work only for `animals`, whose brains want them.
/// The stimuli of common/stimuli.hpp.
void attend(const Context& context, Herd& herd, std::span<const AnimalId> animals);
/// The three whiskers.
void feel_ahead(const Context& context, Herd& herd, std::span<const AnimalId> animals);
void sense_beacon(const Context& context, Herd& herd, std::span<const AnimalId> animals);
void feel_whim(const Context& context, Herd& herd, std::span<const AnimalId> animals);

/// Whom a stimulus is of, or no_animal.
AnimalId noticed(const Herd& herd, AnimalId id, std::size_t stimulus);
bool notices(const Herd& herd, AnimalId id, AnimalId other);
/// Whom the brain has chosen to react to, if the animal still notices them.
AnimalId focus_of(const Herd& herd, AnimalId id);
bool is_fed_by_hand(const Herd& herd, AnimalId id);

/// A receptor reports no more beyond this multiple of its threshold.
inline constexpr float saturation = 10;
/// A mouth reaches this far beyond the body.
inline constexpr float mouth_reach_m = 0.6F;

}  // namespace skittish
