#pragma once

#include <string>
#include <vector>

#include "world/world.hpp"

namespace skittish {

/// One species, at one moment.
struct SpeciesCount {
    std::array<std::uint64_t, action_names.size()> actions{};  ///< of those with a brain
    std::uint64_t animals = 0;                                 ///< alive or dead
    std::uint64_t afraid = 0;
    std::uint64_t carcasses = 0;
    std::uint64_t placed = 0;
    // These two count from when the world was started or restored.
    std::uint64_t births = 0;
    DeathLog::Tally deaths{};
};

/// Of the whole world, by species.
std::vector<SpeciesCount> count_species(const World& world);

/// Counts what each species does over a run, for a few lines at its end.
class SpeciesCounts {
  public:
    /// Call after every tick. It takes a sample twice a second.
    void follow(const World& world);
    /// A line for each species.
    [[nodiscard]] std::vector<std::string> report(const World& world,
                                                  std::span<const SpeciesCount> at_end) const;

  private:
    struct Counts {
        std::array<std::uint64_t, action_names.size()> actions{};
        std::uint64_t most_afraid = 0;
        double most_afraid_at_s = 0;
    };

    std::vector<Counts> species_;
};

}  // namespace skittish
