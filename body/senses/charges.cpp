// What a dog sees of the flock that it works.
#include "body/senses/senses.hpp"

namespace skittish {
namespace {

/// All the prey in sight count as one flock.
std::vector<AnimalId> flock_in_sight(const Context& context, const Herd& herd, AnimalId dog,
                                     const Species& species) {
    const Vec2 eye = herd.bodies.position[dog];
    std::vector<AnimalId> seen;
    for (std::size_t other = 0; other < herd.flocks.size(); ++other) {
        if (!species.hunts(context.conditions.species[other])) continue;
        for (const AnimalId id : herd.flocks[other].members) {
            const Vec2 place = herd.bodies.position[id];
            if (herd.bodies.posture[id] != Posture::flying &&
                length_squared(place - eye) < square(species.sight_m) &&
                !context.land.barriers.hides(eye, place))
                seen.push_back(id);
        }
    }
    return seen;
}

Surroundings::Charge sum_up(const Bodies& bodies, const std::vector<AnimalId>& flock) {
    const float share = 1 / static_cast<float>(flock.size());
    Surroundings::Charge charge{};
    for (const AnimalId id : flock) {
        charge.centre = charge.centre + bodies.position[id] * share;
        charge.velocity = charge.velocity + bodies.velocity[id] * share;
    }
    float farthest_m = -1;
    for (const AnimalId id : flock) {
        const float distance_m = length(bodies.position[id] - charge.centre);
        charge.radius_m += distance_m * share;
        if (distance_m <= farthest_m) continue;
        farthest_m = distance_m;
        charge.stray = bodies.position[id];
    }
    return charge;
}

bool is_folded(const Context& context, const Herd& herd, AnimalId id) {
    const std::optional<Fold>& fold = context.land.fold;
    return fold && length(herd.bodies.position[id] - fold->centre) < fold->radius_m;
}

void watch_flock(const Context& context, Herd& herd, AnimalId dog, const Species& species,
                 float slack_m) {
    const std::vector<AnimalId> flock = flock_in_sight(context, herd, dog, species);
    float& stray = herd.sense(Sense::stray)[dog] = 0;
    float& folded = herd.sense(Sense::folded)[dog] = 0;
    if (flock.empty()) return;
    const Surroundings::Charge charge = sum_up(herd.bodies, flock);
    herd.around.charges[dog] = charge;
    const float allowed_m = slack_m * std::sqrt(static_cast<float>(flock.size()));
    stray = std::min(0.5F * length(charge.stray - charge.centre) / allowed_m, 1.0F);
    const auto is_in = [&](AnimalId id) { return is_folded(context, herd, id); };
    folded = std::ranges::all_of(flock, is_in) ? 1 : 0;
}

}  // namespace

bool all_in_fold(const Context& context, const Herd& herd, const Species& herder) {
    return std::ranges::all_of(herd.cohorts, [&](const Cohort& cohort) {
        if (cohort.flying || !herder.hunts(context.conditions.species[cohort.species])) return true;
        for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
            if (herd.bodies.alive[id] != 0 && !is_folded(context, herd, id)) return false;
        }
        return true;
    });
}

void eye_flock(const Context& context, Herd& herd) {
    herd.around.charges.clear();
    for (const Cohort& cohort : herd.cohorts) {
        const Species& species = context.conditions.species[cohort.species];
        if (!species.herding || cohort.scripted) continue;
        for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
            if (herd.bodies.alive[id] != 0)
                watch_flock(context, herd, id, species, species.herding->slack_m);
        }
    }
}

}  // namespace skittish
