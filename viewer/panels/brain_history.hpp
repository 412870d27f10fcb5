#pragma once

#include <deque>

#include "server/watch/feed.hpp"

namespace skittish::viewer {

/// What has lately gone through one animal's brain.
class BrainHistory {
  public:
    static constexpr double span_s = 20;

    struct Sample {
        double time_s;
        std::vector<float> signals;  ///< as in Insight; empty while it is dead
    };

    /// A live world has no past to look up, so its plots begin when the animal is chosen.
    void note(const World& world, AnimalId id);
    /// Fills in a recording's past for up to `budget_s` of the clock. `scout` is a feed of its own,
    /// so the plots are the same however the recording was played or scrubbed.
    void look_up(Feed& scout, AnimalId id, double now_s, double budget_s);

    [[nodiscard]] const std::deque<Sample>& samples() const { return samples_; }

  private:
    void add(const World& world, double time_s);

    AnimalId id_ = no_animal;
    std::deque<Sample> samples_;
};

}  // namespace skittish::viewer
