#include "world/world.hpp"

#include "body/motor/motor.hpp"
#include "body/ring.hpp"
#include "body/senses/senses.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "common/recording/format_1.hpp"
#include "world/cues.hpp"
#include "world/finite.hpp"
#include "world/soundness.hpp"

namespace skittish {
namespace {

/// A scripted animal faces along its first leg, and any other as the seed says.
Vec2 first_heading(const Group& group, std::uint64_t seed, AnimalId id) {
    if (group.heading_degrees)
        return portable::direction(portable::radians(*group.heading_degrees));
    const Vec2 any =
        portable::direction(2 * portable::pi * draw(seed, Purpose::placement, id, 0)[0]);
    return group.waypoints.size() > 1
               ? unit(group.waypoints[1].place - group.waypoints[0].place, any)
               : any;
}

}  // namespace

void World::sense() {
    const Context now = context();
    profile_.time("index", [&] { index_neighbours(now, herd_); });
    profile_.time("flockmates", [&] { see_flockmates(now, herd_); });
    profile_.time("crowding", [&] { feel_crowd(now, herd_); });
    profile_.time("predators and prey", [&] {
        watch_for_predators(now, herd_);
        look_for_prey(now, herd_);
        eye_flock(now, herd_);
        watch_ring(now, herd_);
    });
    profile_.time("nose", [&] {
        if (!now.sniffing()) return;
        air_.clouds(time_s(), now.conditions.diffusion, now.conditions.weather, clouds_);
        sniff(now, clouds_, herd_);
        sense_ground(now, grass_, herd_);
    });
    profile_.time("errands", [&] {
        give_cues(*scenario_, now, herd_);
        troupes_.cue(now, settings_.swarms(), herd_);
        sense_on_demand(now);
        wayfinder_.find_ways(now, herd_);
    });
    profile_.time("proprioception", [&] {
        feel_self(now, herd_);
        wake_minds();
    });
}

void World::sense_on_demand(const Context& now) {
    if (now.sniffing()) attend(now, herd_, minds_.wanting(Sense::seen, Sense::seen));
    feel_ahead(now, herd_, minds_.wanting(Sense::whisker_left, Sense::whisker_right));
    sense_beacon(now, herd_, minds_.wanting(Sense::beacon_near, Sense::beacon_bearing));
    feel_whim(now, herd_, minds_.wanting(Sense::whim, Sense::whim));
}

void World::think() {
    profile_.time("brains", [&] { minds_.think(context(), herd_); });
}

void World::act() {
    const Context now = context();
    profile_.time("intents", [&] { minds_.express(now, herd_); });
    profile_.time("steering", [&] {
        herd_.for_each_cohort(now, [&](const Cohort& cohort, const Species& species) {
            if (cohort.scripted || cohort.flying) return;
            perform_actions(now, herd_, cohort, species);
            steer(now, herd_, cohort, species);
            avoid_barriers(now, herd_, cohort);
            keep_to_ring(now, herd_, cohort, species);
            accelerate(now, herd_, cohort, species);
            exert(now, herd_, cohort, species);
        });
    });
    profile_.time("contacts", [&] {
        puppets_.restrain(herd_);
        resolve_contacts(herd_);
    });
    profile_.time("moving", [&] {
        herd_.for_each_cohort(now, [&](const Cohort& cohort, const Species& /*species*/) {
            if (!cohort.scripted && !cohort.flying) move(now, herd_, cohort);
        });
        troupes_.fly(now, settings_.swarms(), herd_);
        puppets_.move(now, herd_);
    });
    profile_.time("feeding", [&] {
        eat(now, herd_, grass_);
        sicken(now, herd_, minds_.wanting(Sense::seen, Sense::seen));
        catch_prey(now, herd_, deaths_);
        starve(now, herd_, deaths_);
    });
    profile_.time("checks", [&] { require_finite(now, herd_, minds_); });
}

void World::settle() {
    const Context now = context();
    const Conditions& conditions = now.conditions;
    profile_.time("air and grass", [&] {
        air_.blow(conditions.weather.wind(), 1 / now.tick_rate_hz);
        if (!now.sniffing()) return;
        release_pheromones(now, herd_, air_);
        air_.age(now.time_s(), conditions.diffusion);
        const double temperature_c =
            conditions.weather.temperature_at(now.time_s(), now.land.terrain.height_at({}));
        grass_.grow(conditions.sward, temperature_c, now.sniff_interval_s());
    });
    ++tick_;
    apply_due_events();
}

bool World::folded() const {
    const Column& folded = herd_.sense(Sense::folded);
    return std::ranges::any_of(herd_.cohorts, [&](const Cohort& cohort) {
        const Species& herder = settings_.conditions().species[cohort.species];
        return herder.herding &&
               std::any_of(&folded[cohort.begin], folded.data() + cohort.end,
                           [](float level) { return level > 0; }) &&
               all_in_fold(context(), herd_, herder);
    });
}

bool World::over() const {
    return tick_ >= scenario_->ticks || (scenario_->until_folded && folded());
}

void World::pose(AnimalId id, Vec2 position, Vec2 velocity) {
    Bodies& bodies = herd_.bodies;
    bodies.position.set(id, position);
    bodies.z[id] = scenario_->land.terrain.height_at(position);
    bodies.velocity.set(id, velocity);
    bodies.heading.set(id, unit(velocity, bodies.heading[id]));
}

World::World(std::shared_ptr<const Scenario> scenario, const SetupProgress& progress)
    : scenario_(std::move(scenario)),
      settings_(scenario_->settings),
      land_(scenario_, &scenario_->land),
      herd_(settings_.conditions().species.size(), settings_.emotions().size()),
      minds_(settings_.brains(), settings_.emotions(), scenario_->seed),
      grass_(scenario_->land.field) {
    apply_due_events();  // those at time 0 shape the animals too
    populate(progress);
}

void World::populate(const SetupProgress& progress) {
    const Context now = context();
    const std::vector<Vec2> places = starting_places(*scenario_, progress);
    herd_.reserve(places.size());
    for (const Group& group : scenario_->groups) {
        const AnimalId first =
            herd_.add(group.species, group.scripted(), group.count, group.flying);
        minds_.add(group.scripted() ? Minds::no_brain : static_cast<std::uint16_t>(group.brain),
                   group.count);
        for (AnimalId id = first; id < first + group.count; ++id) {
            const float ground_m = now.land.terrain.height_at(places[id]);
            const float z =
                group.scripted() ? ground_m : std::max(group.z.value_or(ground_m), ground_m);
            herd_.give_birth(now, id, places[id], z, first_heading(group, now.seed, id));
            herd_.sense(Sense::strength)[id] = group.strength;
            herd_.bodies.pace[id] *= group.pace;
        }
        if (!group.scripted()) continue;
        puppets_.add_script(first, &group.waypoints);
        herd_.action[first] = Action::rest;
    }
    troupes_.gather(*scenario_, now, settings_.swarms(), herd_);
    wake_minds();
    minds_.express(now, herd_);
}

void World::wake_minds() {
    minds_.awake = herd_.bodies.alive;
    for (const auto& [id, path] : puppets_.scripts()) minds_.awake[id] = 0;
}

void World::apply_due_events() {
    const std::vector<Event>& events = scenario_->events;
    for (; next_event_ < events.size() && events[next_event_].tick <= tick_; ++next_event_) {
        change(events[next_event_].assignment);
    }
}

std::vector<Cloud> World::clouds() const {
    std::vector<Cloud> clouds;
    air_.clouds(time_s(), settings_.conditions().diffusion, settings_.conditions().weather, clouds);
    return clouds;
}

void World::save(const ChunkSink& sink) const {
    Chunk checkpoint;
    herd_.save(checkpoint, settings_.emotions());
    minds_.save(checkpoint);
    air_.save(checkpoint);
    grass_.save(checkpoint);
    troupes_.save(checkpoint);
    sink(std::move(checkpoint));
}

std::string World::hash() const {
    std::string hash;
    save([&](const Chunk& all_arrays) { hash = hash_of_format_1(tick_, all_arrays); });
    return hash;
}

void World::restore(Tick tick, const ChunkSource& source, std::span<const Input> earlier) {
    Chunk checkpoint;
    while (std::optional<Chunk> chunk = source()) checkpoint.arrays.merge(chunk->arrays);
    check_arrays(*this, tick, checkpoint);
    // Settings and brains are not in a checkpoint: they follow from the events and inputs before
    // it.
    for (const Input& input : earlier) {
        tick_ = input.tick;
        apply_due_events();
        apply(input);
    }
    tick_ = tick;
    apply_due_events();
    herd_.restore(checkpoint, settings_.emotions());
    minds_.restore(checkpoint);
    air_.restore(checkpoint);
    grass_.restore(checkpoint);
    troupes_.restore(checkpoint);
    check_restored(*this);
}

}  // namespace skittish
