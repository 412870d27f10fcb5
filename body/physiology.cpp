#include "body/physiology.hpp"

#include "body/senses/senses.hpp"

namespace skittish {
namespace {

/// A second of eating or drinking makes up for this many without.
constexpr double fast_repaid_per_s = 10;
constexpr double thirst_repaid_per_s = 100;
/// An episode of emotion is over once it has fallen below this.
constexpr float calm = 0.1F;

bool take_meat(Herd& herd, AnimalId id, float dt_s) {
    const AnimalId carcass = herd.around.carcass[id];
    if (carcass == no_animal || herd.bodies.meat_s[carcass] <= 0) return false;
    float& meat_s = herd.bodies.meat_s[carcass];
    meat_s = std::max(meat_s - dt_s, 0.0F);
    if (meat_s == 0) herd.census_due = true;
    return true;
}

// A witness puffs for as long as it sees the cause. Any other animal puffs once an episode, and not
// at all if the scent has passed through too many others. With less, an alarm dies at once; with
// more, a herd frightens itself for ever.
void work_gland(const Context& context, Herd& herd, const Cohort& cohort, Odour odour,
                const Gland& gland, Air& air) {
    const float interval_s = context.sniff_interval_s();
    const float height_m = context.conditions.species[cohort.species].height_m;
    Bodies& bodies = herd.bodies;
    const Column& emotion = herd.emotions[gland.emotion];
    const Column& scent = herd.senses.at(index(Sense::fear_scent) + index(odour));
    for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
        float& quiet_s = bodies.gland_quiet_s.at(index(odour))[id];
        float& wait_s = bodies.gland_wait_s.at(index(odour))[id];
        const bool armed = quiet_s >= gland.rearm_s;
        wait_s = std::max(wait_s - interval_s, 0.0F);
        if (emotion[id] <= gland.above) {
            if (!armed) quiet_s = emotion[id] < calm && scent[id] == 0 ? quiet_s + interval_s : 0;
            continue;
        }
        quiet_s = 0;
        const bool witness = gland.repeat_while && herd.sense(*gland.repeat_while)[id] > 0;
        const int relays = witness || scent[id] == 0
                               ? 0
                               : static_cast<int>(bodies.relays_smelt.at(index(odour))[id]) + 1;
        const bool due = witness ? wait_s < interval_s / 2 : armed && relays <= gland.most_relays;
        if (!due || !context.rules().pheromones) continue;
        wait_s = gland.every_s;
        air.release({.x = bodies.position.x[id],
                     .y = bodies.position.y[id],
                     .z = bodies.z[id] + height_m,
                     .born_s = context.time_s(),
                     .molecules = gland.molecules,
                     .odour = odour,
                     .species = cohort.species,
                     .relays = static_cast<std::uint8_t>(relays)});
    }
}

}  // namespace

void eat(const Context& context, Herd& herd, Grass& grass) {
    const float dt_s = context.dt_s();
    Column& chewing = herd.sense(Sense::chewing);
    Column& fullness = herd.sense(Sense::fullness);
    for (const Cohort& cohort : herd.cohorts) {
        const Species& species = context.conditions.species[cohort.species];
        const float bite = dt_s / species.grazing.cell_lasts_s;
        const float filling = dt_s / species.needs.fills_s;
        const float emptying = dt_s / species.needs.ruminates_s;
        for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
            const Posture posture = herd.bodies.posture[id];
            const bool fed =
                posture == Posture::eating &&
                (is_fed_by_hand(herd, id) ||
                 (species.diet == Diet::grass
                      ? grass.eat(context.conditions.sward, herd.bodies.position[id], bite)
                      : take_meat(herd, id, dt_s)));
            chewing[id] = fed ? 1 : 0;
            fullness[id] = std::clamp(
                fullness[id] + (fed ? filling : 0) - (posture == Posture::lying ? emptying : 0),
                0.0F, 1.0F);
        }
    }
}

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

void release_pheromones(const Context& context, Herd& herd, Air& air) {
    for (const Cohort& cohort : herd.cohorts) {
        const Species& species = context.conditions.species[cohort.species];
        for (std::size_t odour = 0; odour < pheromone_count; ++odour) {
            if (const auto& gland = species.glands.at(odour))
                work_gland(context, herd, cohort, static_cast<Odour>(odour), *gland, air);
        }
    }
}

}  // namespace skittish
