#pragma once

#include <limits>
#include <memory>

#include "environment/maps/area.hpp"
#include "environment/maps/raster.hpp"

namespace skittish {

/// What grows on the ground: woods, and grass of differing worth. Later layers lie on top.
class Cover {
  public:
    struct Vegetation {
        /// The share of a full mouthful's nourishment that its grass gives.
        float worth = 1;
        float pace = 1;  ///< multiplies an animal's speed
        float sight_m = std::numeric_limits<float>::infinity();

        [[nodiscard]] bool is_wood() const { return std::isfinite(sight_m); }
    };

    Cover() = default;
    /// For the ground that no layer covers.
    explicit Cover(float worth) : rest_{worth} {}

    void add(std::shared_ptr<const Area> area, const Vegetation& vegetation);
    /// The raster's values are worths. It clears no wood.
    void add(std::shared_ptr<const Raster> worths);

    [[nodiscard]] bool is_plain_grass() const { return layers_.empty() && rest_.worth == 1; }
    [[nodiscard]] bool has_woods() const { return has_woods_; }
    [[nodiscard]] Vegetation at(Vec2 point) const;
    /// An animal in a wood is hidden from beyond the wood's range of sight, and so is one behind
    /// that depth of wood. So one at the edge of a wood can see out without being seen.
    [[nodiscard]] bool hides(Vec2 eye, Vec2 place) const;

  private:
    struct Layer {
        std::shared_ptr<const Area> area;
        Vegetation vegetation;
        std::shared_ptr<const Raster> worths;
    };

    Vegetation rest_;
    std::vector<Layer> layers_;  ///< the topmost first
    bool has_woods_ = false;
};

}  // namespace skittish
