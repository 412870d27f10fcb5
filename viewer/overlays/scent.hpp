#pragma once

#include "viewer/camera/shot.hpp"
#include "world/world.hpp"

namespace skittish::viewer {

/// The pheromones in the air, as one species' noses take them.
class Scent {
  public:
    Scent(const World& world, const Species& smeller);

    /// A sheet over the ground, wherever in `window` there is a trace. A normal holds the decimal
    /// logarithm of each pheromone's strength at nose height, in thresholds of smell.
    [[nodiscard]] Mesh map(const Ground& ground, const Box& window) const;
    /// The puffs that have just left a gland, as a Sketch's mesh.
    [[nodiscard]] Mesh mist(const Ground& ground, const Shot& shot) const;

  private:
    struct ScentSample {
        Cloud cloud{};
        float peak = 0;  ///< in thresholds, after the receptor's gain
        Box bounds;      ///< outside this it is too faint to matter
    };

    std::vector<ScentSample> samples_;
    float nose_height_m_;
};

}  // namespace skittish::viewer
