#include "body/physiology.hpp"

#include "body/senses/senses.hpp"

namespace skittish {
namespace {

/// A second of eating or drinking makes up for this many without.
constexpr double fast_repaid_per_s = 10;
constexpr double thirst_repaid_per_s = 100;

}  // namespace

void sicken(const Context& context, Herd& herd, std::span<const AnimalId> animals) {
    for (const AnimalId id : animals) {
        const auto& needs = context.conditions.species[herd.species[id]].needs;
        const AnimalId feeder = is_fed_by_hand(herd, id) ? focus_of(herd, id) : no_animal;
        const bool poisoned = feeder != no_animal && herd.bodies.deed[feeder] == Deed::bad_food;
        float& illness = herd.sense(Sense::illness)[id];
        illness = std::clamp(
            illness + context.dt_s() / (poisoned ? needs.sickens_s : -needs.heals_s), 0.0F, 1.0F);
    }
}

void catch_prey(const Context& context, Herd& herd, std::vector<Death>& deaths) {
    const Bodies& bodies = herd.bodies;
    for (const Cohort& cohort : herd.cohorts) {
        const Species& species = context.conditions.species[cohort.species];
        if (species.diet != Diet::meat || cohort.scripted) continue;
        for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
            const AnimalId prey = herd.around.prey[id];
            if (herd.action[id] != Action::chase || prey == no_animal || bodies.alive[prey] == 0)
                continue;
            // Contacts keep a follower two of the leader's steps behind, which must not save the
            // prey.
            const float reach_m = bodies.radius_m[id] + bodies.radius_m[prey] +
                                  species.hunting.reach_m +
                                  2 * length(bodies.velocity[prey]) * context.dt_s();
            const Vec2 offset = bodies.position[prey] - bodies.position[id];
            const bool in_reach =
                length_squared(offset) + square(bodies.z[prey] - bodies.z[id]) < square(reach_m);
            if (!in_reach || !context.land.barriers.is_clear(bodies.position[id], offset, 0))
                continue;
            herd.kill(context, prey);
            deaths.push_back({prey, Death::Cause::caught});
        }
    }
}

void starve(const Context& context, Herd& herd, std::vector<Death>& deaths) {
    if (!context.rules().starvation) return;
    const double dt_s = 1 / context.tick_rate_hz;
    Bodies& bodies = herd.bodies;
    const auto go_without = [dt_s](double& owed_s, bool taking, double repaid_per_s) {
        owed_s = taking ? std::max(owed_s - repaid_per_s * dt_s, 0.0) : owed_s + dt_s;
        return static_cast<float>(owed_s);
    };
    for (const Cohort& cohort : herd.cohorts) {
        const auto& needs = context.conditions.species[cohort.species].needs;
        for (AnimalId id = cohort.begin; id < cohort.end && !cohort.scripted; ++id) {
            if (bodies.alive[id] == 0) continue;
            const bool starved = go_without(bodies.fasted_s[id], herd.sense(Sense::chewing)[id] > 0,
                                            fast_repaid_per_s) >= needs.starves_s;
            const bool parched =
                go_without(bodies.parched_s[id], bodies.posture[id] == Posture::drinking,
                           thirst_repaid_per_s) >= needs.parches_s;
            if (!starved && !parched) continue;
            herd.kill(context, id);
            deaths.push_back({id, starved ? Death::Cause::starved : Death::Cause::parched});
        }
    }
}

}  // namespace skittish
