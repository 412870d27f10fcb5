#pragma once

#include <vector>

#include "server/watch/feed.hpp"

namespace skittish::viewer {

/// The herd's fear and numbers since the run began, in at most `most_samples` samples.
class HerdHistory {
  public:
    static constexpr std::size_t most_samples = 481;

    struct Sample {
        double time_s = 0;
        float fear = 0;               ///< the mean of the herd's living
        std::uint32_t herd = 0;       ///< the living of the herd's species
        std::uint32_t predators = 0;  ///< the living meat-eaters of any other species
    };

    HerdHistory(const Model& scenario, std::uint8_t herd_species);

    /// The time that the samples are spread over. It doubles whenever `now_s` outgrows it.
    [[nodiscard]] static double span_s(double now_s);
    [[nodiscard]] Sample sample_of(const FramePair& moment) const;

    /// A live world has no past to look up, so its history begins when it is first seen.
    void note(const FramePair& moment);
    /// Fills in a recording's past for up to `budget_s` of the clock. `reader` is a feed of its
    /// own, so the history is the same however the recording was played or scrubbed.
    void look_up(Feed& reader, double now_s, double budget_s);

    /// In order of time. After a step back in a recording, some lie in the future.
    [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }

  private:
    void suit_step_to(double now_s);
    [[nodiscard]] double steps_by(double time_s) const;

    std::uint8_t herd_species_;
    std::vector<bool> eats_meat_;  ///< by species
    double step_s_ = 0;
    std::vector<Sample> samples_;  ///< at most one in each step
};

}  // namespace skittish::viewer
