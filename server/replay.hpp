#pragma once

#include <memory>

#include "common/recording/recording.hpp"
#include "world/world.hpp"

namespace skittish {

/// The scenario that a recording holds. Throws InputError if it cannot be read, and
/// DamagedRecording if it disagrees with the rest of the recording.
std::shared_ptr<const Model> stored_scenario(const Recording& recording);

/// Simulates a recorded run again, for what its frames leave out.
class Replay {
  public:
    enum class Start : std::uint8_t {
        last_checkpoint,
        beginning,  ///< which proves that the inputs alone give the run
    };

    /// Makes the world that is to be restored.
    using WorldMaker = std::function<World(const std::shared_ptr<const Model>&)>;

    /// By default the world is in this process, and uses every core.
    explicit Replay(const Recording& recording, Start start = Start::last_checkpoint,
                    WorldMaker make_world = {});

    /// The world after `tick` ticks, as a checkpoint would have it.
    World& at(Tick tick);
    /// The world one tick on from the last `at`, by simulating even if there is a checkpoint.
    World& step();
    /// That of `at` once it has sensed. Null if getting there takes more than `budget_s` of the
    /// clock; the next call then carries on.
    const World* sensing_at(Tick tick, double budget_s);

    [[nodiscard]] const std::shared_ptr<const Model>& model() const { return scenario_; }

  private:
    void rewind_for(Tick tick, bool sensed);
    void sense();
    void finish_tick();

    const Recording* recording_;
    Start start_;
    std::shared_ptr<const Model> scenario_;
    WorldMaker make_world_;
    std::unique_ptr<World> world_;
    bool sensed_ = false;
    /// Those of the ticks from `inputs_from_` up to `inputs_until_`.
    std::vector<Input> inputs_;
    Tick inputs_from_ = 0;
    Tick inputs_until_ = 0;
    bool warned_ = false;
};

}  // namespace skittish
