#pragma once

#include "figure/land/props.hpp"
#include "figure/page/reel.hpp"
#include "figure/page/thinning.hpp"
#include "world/scenario/settings.hpp"

namespace skittish::figure::page {

/// The daylight and the gates, through a run.
class Surroundings {
  public:
    /// Call this for each moment in turn.
    void note(double time_s, bool is_last, const Conditions& conditions);

    /// A reel with one track.
    [[nodiscard]] Json packed_daylight() const;
    /// A mesh for each way that a gate has stood, and the times at which it comes and goes.
    [[nodiscard]] Json packed_gates(const land::Props& props) const;

  private:
    struct Stance {
        Gate gate;
        std::vector<double> changes_s;  ///< it stands this way after an odd number of them
    };

    static constexpr std::size_t most_light_values = 50'000;
    Thinned<Still> daylight_{most_light_values};
    std::vector<Gate> gates_;
    std::vector<std::vector<Stance>> stances_;  ///< by gate
};

}  // namespace skittish::figure::page
