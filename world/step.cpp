// What a tick does, in order. Each function's declaration says which columns it reads and writes.
#include "body/motor/motor.hpp"
#include "body/physiology.hpp"
#include "body/senses/senses.hpp"
#include "world/bands/sharing.hpp"
#include "world/brains.hpp"
#include "world/finite.hpp"
#include "world/goals.hpp"
#include "world/parts_in_use.hpp"
#include "world/weathering.hpp"

namespace skittish {

void schedule_step(Schedule& schedule) {
    const PartsInUse uses = parts_in_use(schedule);

    Phases& sense = schedule.sensing;
    sense.append(schedule.at(Hook::prepare));
    sense.once("index", measure_own_cohorts);
    if (uses.bands) sense.once("bands", send_copies);
    sense.once("crowding", feel_inner_crowd);
    if (uses.bands) sense.once("bands", receive_copies);
    if (uses.bands) sense.once("crowding", feel_border_crowd);
    sense.once("index", index_neighbours);
    if (uses.flock_places) sense.once("index", sort_flocks);
    sense.once("flockmates", see_flockmates);
    if (uses.attention) sense.for_cohorts("errands", attend, schedule.readers_of("seen"));
    sense.once("nose", smell_the_air);
    sense.for_cohorts("predators and prey", watch_for_predators);
    sense.for_cohorts("predators and prey", look_for_prey, uses.hunters);
    if (uses.water) sense.for_cohorts("nose", sense_water);
    sense.for_cohorts("nose", sense_food);
    if (uses.goals) sense.once("errands", pursue_goals);
    sense.append(schedule.at(Hook::sense));
    if (uses.routes) sense.once("errands", find_ways);
    sense.for_cohorts("proprioception", feel_pace);
    sense.for_cohorts("proprioception", wake_brains);

    schedule.thinking.for_cohorts("brains", think, has_program);

    Phases& act = schedule.acting;
    act.for_cohorts("intents", express_intents);
    act.for_walkers("steering", perform_actions);
    act.append(schedule.at(Hook::act));
    act.for_walkers("steering", steer);
    act.for_walkers("steering", avoid_barriers);
    act.append(schedule.at(Hook::steer));
    act.for_walkers("steering", accelerate);
    if (uses.stamina) act.for_walkers("steering", exert);
    act.for_walkers("contacts", restrain_held_animals);
    act.for_walkers("contacts", resolve_contacts);
    act.for_cohorts("feeding", chew);
    act.append(schedule.at(Hook::feed));
    act.once("air and grass", release_pheromones);
    act.for_walkers("moving", take_steps);
    act.append(schedule.at(Hook::move));
    act.once("moving", move_scripted_animals);
    act.once("feeding", bite_meat);
    act.once("feeding", catch_prey);
    if (uses.starvation) act.once("feeding", starve);
    if (uses.bands) act.once("bands", drop_copies);
    act.once("checks", require_finite);
    act.once("feeding", bite_grass);
    act.append(schedule.at(Hook::renew));
    act.once("air and grass", age_air_and_grass);
    act.append(schedule.at(Hook::end));
}

}  // namespace skittish
