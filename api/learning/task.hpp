#pragma once

#include "api/learning/controls.hpp"
#include "api/learning/observer.hpp"

namespace skittish::learning {

/// What one step of an episode came to.
struct Outcome {
    double reward = 0;
    bool succeeded = false;
    bool terminated = false;  ///< it succeeded, or the learner died
    bool truncated = false;   ///< the scenario's time ran out first
};

/// Something for one animal to learn. It keeps nothing of an episode, so it serves many at once.
class Task {
  public:
    enum class Goal : std::uint8_t {
        pen,   ///< as a dog, get every sheep into the fold
        hunt,  ///< as a predator, catch one
    };

    /// Each action lasts `repeat` ticks. Throws InputError if the scenario lacks what the goal
    /// needs.
    Task(Goal goal, const Model& model, Observer observer, std::uint32_t repeat);

    /// The first animal that is fit for the goal. It must have been taken over.
    [[nodiscard]] AnimalId learner() const { return learner_; }
    [[nodiscard]] const Observer& observer() const { return observer_; }
    [[nodiscard]] const Controls& controls() const { return controls_; }

    void observe(Simulation& simulation, std::span<float> observation) const;
    /// Stops at the tick when the episode ends.
    Outcome step(Simulation& simulation, std::span<const float> action) const;

  private:
    /// Of the living, in the order of their ids.
    [[nodiscard]] std::vector<Vec2> places_of_prey(const World& world) const;
    [[nodiscard]] bool has_prey(const World& world) const;
    /// How far the learner is from its goal. The reward is for making this less.
    [[nodiscard]] double distance_left_m(const World& world) const;
    [[nodiscard]] bool has_succeeded(const World& world) const;

    Goal goal_;
    AnimalId learner_ = no_animal;
    std::vector<std::uint8_t> prey_species_;
    Observer observer_;
    Controls controls_;
    std::uint32_t repeat_;
};

/// The seed of the episode that follows one with this seed. It is below 2⁶³.
std::uint64_t next_seed(std::uint64_t seed);

}  // namespace skittish::learning
