#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace skittish {

/// Wall time spent in each phase of the tick.
class PhaseTimer {
  public:
    struct Phase {
        std::string_view name;
        double seconds = 0;
    };

    /// Until it is given a clock that counts seconds, nothing is timed.
    void enable(double (*clock)()) { clock_ = clock; }
    [[nodiscard]] bool enabled() const { return clock_ != nullptr; }

    /// Counts the time from now on to `name`, or to nothing if that is empty.
    void switch_to(std::string_view name) {
        if (clock_ == nullptr || name == current_) return;
        const double now_s = clock_();
        if (!current_.empty()) {
            auto phase = std::ranges::find(phases_, current_, &Phase::name);
            if (phase == phases_.end()) phase = phases_.insert(phase, {current_});
            phase->seconds += now_s - since_s_;
        }
        current_ = name;
        since_s_ = now_s;
    }

    [[nodiscard]] const std::vector<Phase>& phases() const { return phases_; }

  private:
    double (*clock_)() = nullptr;
    std::vector<Phase> phases_;
    std::string_view current_;
    double since_s_ = 0;
};

}  // namespace skittish
