#pragma once

#include <memory>
#include <vector>

#include "body/physiology.hpp"
#include "body/ways/wayfinder.hpp"
#include "common/input.hpp"
#include "common/model_version.hpp"
#include "world/inputs/puppets.hpp"
#include "world/minds.hpp"
#include "world/profile.hpp"
#include "world/scenario/placement.hpp"
#include "world/troupes/troupes.hpp"

namespace skittish {

/// A scenario in motion: bodies, brains' state, air and grass. It knows no socket and no clock.
class World {
  public:
    explicit World(std::shared_ptr<const Scenario> scenario, const SetupProgress& progress = {});

    /// One tick, with the brains in this process.
    void step() {
        sense();
        think();
        act();
        settle();
    }

    /// Each body fills a percept.
    void sense();
    /// Each brain chooses. With daemons, their intents are written to `minds()` instead.
    void think();
    /// Bodies steer, move, eat and kill. Throws if that leaves any with a value that is no number.
    void act();
    /// Scent, weather and grass move on, and so does the clock.
    void settle();

    /// Takes something from outside: intents, late or not, between `sense` and `think`, and
    /// anything else between two ticks. If it throws InputError, nothing has changed.
    void apply(const Input& input);
    /// Sets a body's place and velocity, to follow a real animal. A recording does not keep this.
    void pose(AnimalId id, Vec2 position, Vec2 velocity);
    /// The inputs so far that a checkpoint needs beside it to be looked at.
    [[nodiscard]] const std::vector<Input>& history() const { return history_; }

    /// Hands `sink` a checkpoint: with the scenario and the earlier inputs, enough to go on
    /// exactly.
    void save(const ChunkSink& sink) const;
    /// Jumps forward. `earlier` are the inputs from before the checkpoint that this world has not
    /// had. Throws Malformed if the checkpoint holds a value that no run could have reached, and
    /// the world must then be thrown away.
    void restore(Tick tick, const ChunkSource& source, std::span<const Input> earlier);
    [[nodiscard]] std::string hash() const;

    /// Whether the scenario's time is up, or what it waits for has happened.
    [[nodiscard]] bool over() const;
    /// Whether a herder has seen its flock in the fold, and none is outside, even out of its sight.
    [[nodiscard]] bool folded() const;
    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] double time_s() const { return context().time_s(); }
    [[nodiscard]] Context context() const {
        return {settings_.conditions(), *land_, scenario_->seed, tick_, scenario_->tick_rate_hz};
    }
    [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
    [[nodiscard]] const Herd& herd() const { return herd_; }
    [[nodiscard]] const Minds& minds() const { return minds_; }
    Minds& minds() { return minds_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Troupes& troupes() const { return troupes_; }
    [[nodiscard]] const Air& air() const { return air_; }
    /// The puffs in the air now.
    [[nodiscard]] std::vector<Cloud> clouds() const;
    [[nodiscard]] const Grass& grass() const { return grass_; }
    /// Since this object was made.
    [[nodiscard]] const std::vector<Death>& deaths() const { return deaths_; }
    Profile& profile() { return profile_; }

  private:
    void populate(const SetupProgress& progress);
    void apply_due_events();
    void wake_minds();
    void sense_on_demand(const Context& now);
    void reshape(const Input& input);
    void take_intents(const Input& input);
    void change(const xml::Assignment& assignment);
    void place(std::string_view name, Vec2 where);
    void let_go(AnimalId id);
    void start_deed(const Input& input);

    std::shared_ptr<const Scenario> scenario_;
    Settings settings_;
    std::shared_ptr<const Landscape> land_;  ///< the scenario's, until a gate moves
    Tick tick_ = 0;
    std::size_t next_event_ = 0;
    Herd herd_;
    Minds minds_;
    Air air_;
    std::vector<Cloud> clouds_;  ///< kept for its memory
    Grass grass_;
    Puppets puppets_;
    Troupes troupes_;
    Wayfinder wayfinder_;
    std::vector<Input> history_;
    std::vector<Death> deaths_;
    Profile profile_;
};

}  // namespace skittish
