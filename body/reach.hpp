#pragma once

#include <span>

#include "body/columns.hpp"
#include "body/species.hpp"

namespace skittish {

/// How far bodies feel each other. This follows from the species that a world has been given, and
/// never from the animals that happen to be alive, or in one band.
class Reach {
  public:
    float widest_m = 0;          ///< no walker has a greater radius
    std::uint32_t scripted = 0;  ///< how many animals can pass through each other, and so pile up

    /// A body minds others at least a little beyond touching, so that those on one spot come apart.
    [[nodiscard]] float crowd_m() const { return std::max(separation_m_, 2.5F * widest_m); }
    /// Those that have had any animals.
    [[nodiscard]] std::span<const std::uint8_t> species() const { return species_; }

    void include(std::span<const Species> all, std::uint8_t kind, Mover mover,
                 std::uint32_t count) {
        if (count == 0) return;
        if (mover == Mover::script) scripted += count;
        if (std::ranges::count(species_, kind) == 0) species_.push_back(kind);
        if (mover != Mover::wings) widest_m = std::max(widest_m, all[kind].widest_m());
        follow(all);
    }

    /// For when a species has changed. A body keeps the radius that it was born with.
    void follow(std::span<const Species> all) {
        separation_m_ = 0;
        for (const std::uint8_t kind : species_)
            separation_m_ = std::max(separation_m_, all[kind].flocking.separation_m.most());
    }

  private:
    float separation_m_ = 0;
    std::vector<std::uint8_t> species_;
};

}  // namespace skittish
