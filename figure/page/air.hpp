#pragma once

#include "figure/land/scent.hpp"
#include "figure/page/thinning.hpp"

namespace skittish::figure::page {

/// The scent over the ground, through a run.
class Air {
  public:
    Air(const land::Countryside& ground, std::size_t most_bytes);

    /// Call this for each moment in turn.
    void offer(double time_s, bool is_last, const World& world);
    [[nodiscard]] Json packed();
    [[nodiscard]] std::size_t spacing() const { return moments_.spacing(); }

  private:
    struct Moment {
        double time_s = 0;
        land::ScentMap map;

        [[nodiscard]] std::size_t weight() const { return map.decades.size() + 16; }
    };

    const land::Countryside* ground_;
    std::size_t most_bytes_;
    Thinned<Moment> moments_;
};

}  // namespace skittish::figure::page
