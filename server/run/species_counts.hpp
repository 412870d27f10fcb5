#pragma once

#include <string>
#include <vector>

#include "world/world.hpp"

namespace skittish {

/// Counts what each species does over a run, for a few lines at its end.
class SpeciesCounts {
  public:
    void sample(const World& world);
    /// A line for each species.
    [[nodiscard]] std::vector<std::string> report(const World& world) const;

  private:
    struct Counts {
        std::array<std::uint64_t, action_names.size()> actions{};
        std::uint32_t most_afraid = 0;
        double most_afraid_at_s = 0;
    };

    std::vector<Counts> species_;
};

}  // namespace skittish
