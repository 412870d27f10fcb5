#pragma once

#include "environment/landscape.hpp"
#include "figure/land/surface.hpp"

namespace skittish::figure::land {

/// How much of the world is drawn.
enum class Extent : std::uint8_t { field, horizon };

/// The terrain as it is drawn: the scenario's own, and downs that rise far outside a fence.
/// Nothing is invented round a real place.
class Countryside {
  public:
    explicit Countryside(const Landscape& land) : land_(&land) {}

    [[nodiscard]] const Landscape& land() const { return *land_; }
    [[nodiscard]] float height_at(Vec2 point) const;
    [[nodiscard]] glm::vec3 spot(Vec2 point, float above_m = 0) const {
        return raised(point, height_at(point) + above_m);
    }
    [[nodiscard]] Colour colour_at(Vec2 point) const;
    /// How far beyond the field the horizon is. The haze hides its edge.
    [[nodiscard]] float margin_m() const;

    /// A grid, row by row from the south-west, with at most `most_across` squares along the
    /// field's diagonal.
    [[nodiscard]] Surface surface(Extent extent, float most_across) const;

  private:
    /// As woods, poor grass and cliffs change the colour of `pasture`.
    [[nodiscard]] Colour covered(const Colour& pasture, Vec2 point) const;

    const Landscape* land_;
};

}  // namespace skittish::figure::land
