#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "common/os/process.hpp"

namespace skittish {

/// Wall time spent in each phase of the tick.
class Profile {
  public:
    struct Phase {
        std::string_view name;
        double seconds = 0;
    };

    /// Until this is called, nothing is timed.
    void enable() { running_ = true; }
    void restart() { phases_.clear(); }

    template <class Work>
    void time(std::string_view name, const Work& work) {
        const double began_s = running_ ? wall_time_s() : 0;
        work();
        if (!running_) return;
        auto phase = std::ranges::find(phases_, name, &Phase::name);
        if (phase == phases_.end()) phase = phases_.insert(phase, {name});
        phase->seconds += wall_time_s() - began_s;
    }

    [[nodiscard]] const std::vector<Phase>& phases() const { return phases_; }

  private:
    bool running_ = false;
    std::vector<Phase> phases_;
};

}  // namespace skittish
