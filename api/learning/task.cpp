#include "api/learning/task.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "world/modules/herding/herding.hpp"

namespace skittish::learning {
namespace {

constexpr double reward_per_m = 0.1;
constexpr double reward_of_success = 5;

/// A dog that is told only how far the flock is from the fold is slow to learn to approach it. So
/// her own distance from a place behind the flock counts too. As the reward is a difference of such
/// distances, it favours no route to the goal (Ng, Harada and Russell, "Policy invariance under
/// reward transformations").
double penning_distance_m(std::span<const Vec2> flock, Vec2 dog, const Fold& fold) {
    constexpr float behind_m = 6;
    constexpr float weight_of_dog = 0.5F;
    const float share = 1 / static_cast<float>(flock.size());
    Vec2 centre;
    double outside_m = 0;
    for (const Vec2 place : flock) {
        centre = centre + place * share;
        outside_m += std::max(length(place - fold.centre) - fold.radius_m, 0.0F) * share;
    }
    return outside_m + weight_of_dog * length(centre + unit(centre - fold.centre) * behind_m - dog);
}

}  // namespace

Task::Task(Goal goal, const Model& model, Observer observer, std::uint32_t repeat)
    : goal_(goal), observer_(std::move(observer)), repeat_(repeat) {
    const auto refuse = [&](std::string_view what) {
        throw InputError({model.recipe.scenario}, fmt::format("this task needs {}", what));
    };
    const std::vector<Species>& species = model.settings.conditions().species;
    const auto is_fit = [&](const Group& group) {
        const Species& kind = species[group.species];
        return group.count > 0 && group.mover() == Mover::legs && kind.diet == Diet::meat &&
               is_hunter(kind) == (goal == Goal::hunt);
    };
    const auto learners = std::ranges::find_if(model.groups, is_fit);
    if (learners == model.groups.end()) {
        refuse(goal == Goal::pen ? "a dog, whose species has <herding>, with no waypoints"
                                 : "a predator, such as a wolf, with no waypoints");
    }
    if (goal == Goal::pen && model.modules.find<Fold>() == nullptr) refuse("a <fold>");
    learner_ = learners->first;
    for (const Group& group : model.groups) {
        if (group.count > 0 && !group.flying &&
            species[learners->species].hunts(species[group.species]))
            intern(prey_species_, group.species);
    }
    if (prey_species_.empty()) refuse("some grazers, such as sheep");
}

void Task::observe(Simulation& simulation, std::span<float> observation) const {
    observer_.observe(simulation.sensed(), simulation.slot_of(learner_), observation);
}

Outcome Task::step(Simulation& simulation, std::span<const float> action) const {
    const World& world = simulation.world();
    const double before_m = distance_left_m(world);
    controls_.steer(simulation, {&learner_, 1}, action);
    Outcome outcome;
    for (std::uint32_t tick = 0; tick < repeat_ && !outcome.terminated && !outcome.truncated;
         ++tick) {
        simulation.step(1);
        outcome.succeeded = has_succeeded(world);
        outcome.terminated = outcome.succeeded || !world.is_alive(learner_) || !has_prey(world);
        outcome.truncated = !outcome.terminated && world.tick() >= world.model().ticks;
    }
    const double after_m = outcome.succeeded ? 0 : distance_left_m(world);
    if (outcome.succeeded || !outcome.terminated)
        outcome.reward = reward_per_m * (before_m - after_m);
    if (outcome.succeeded) outcome.reward += reward_of_success;
    return outcome;
}

std::vector<Vec2> Task::places_of_prey(const World& world) const {
    const View<Reads<col::position, col::species, col::alive>> herd(world.herd());
    std::vector<Vec2> places;
    for (const Slot slot : world.herd().by_id()) {
        if (herd[col::alive][slot] != 0 && index_of(prey_species_, herd[col::species][slot]))
            places.push_back(herd[col::position][slot]);
    }
    return places;
}

double Task::distance_left_m(const World& world) const {
    const std::vector<Vec2> prey = places_of_prey(world);
    const Vec2 learner = world.at(col::position, learner_);
    if (prey.empty()) return 0;
    if (goal_ == Goal::pen)
        return penning_distance_m(prey, learner, world.model().modules.get<Fold>());
    return std::ranges::min(
        std::views::transform(prey, [learner](Vec2 place) { return length(place - learner); }));
}

bool Task::has_prey(const World& world) const {
    return std::ranges::any_of(prey_species_, [&](std::uint8_t species) {
        return !world.census().living[species].empty();
    });
}

bool Task::has_succeeded(const World& world) const {
    if (goal_ == Goal::pen) {
        const auto is_penned = [&fold = world.model().modules.get<Fold>(),
                                places = values_of<col::position>(world.herd())](Slot slot) {
            return fold.holds(places[slot]);
        };
        return has_prey(world) && std::ranges::all_of(prey_species_, [&](std::uint8_t species) {
                   return std::ranges::all_of(world.census().living[species], is_penned);
               });
    }
    const auto is_its_catch = [&](const Death& death) {
        return death.cause == Death::Cause::caught && death.id == world.at(col::prey, learner_) &&
               world.at(col::action, learner_) == Action::chase;
    };
    return std::ranges::any_of(world.deaths(), is_its_catch);
}

std::uint64_t next_seed(std::uint64_t seed) { return scrambled(seed + 1) >> 1U; }

}  // namespace skittish::learning
