#pragma once

#include <optional>

#include "world/world.hpp"

namespace skittish {

/// Simulates a recorded run again, for what its frames leave out.
class Replay {
  public:
    explicit Replay(const Recording& recording);

    /// The world after `tick` ticks. It starts from the last checkpoint, unless it is nearer
    /// already.
    World& at(Tick tick);

  private:
    const Recording* recording_;
    std::shared_ptr<const Scenario> scenario_;
    std::optional<World> world_;
};

}  // namespace skittish
