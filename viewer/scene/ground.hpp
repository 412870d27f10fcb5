#pragma once

#include <optional>

#include "environment/grass.hpp"
#include "environment/landscape.hpp"
#include "viewer/scene/mesh.hpp"

namespace skittish::viewer {

struct Ray {
    Vec3 from;
    Vec3 way;  ///< a unit vector
};

/// The terrain as it is drawn: the scenario's own, and downs that rise far outside a fence.
/// Nothing is invented round a real place.
class Ground {
  public:
    explicit Ground(const Landscape& land) : land_(&land) {}

    [[nodiscard]] const Landscape& land() const { return *land_; }
    [[nodiscard]] float height_at(Vec2 point) const;
    [[nodiscard]] Vec3 at(Vec2 point, float above_m = 0) const {
        return raised(point, height_at(point) + above_m);
    }
    /// How far beyond the field it is drawn. The haze hides its edge.
    [[nodiscard]] float margin_m() const;
    /// Where `ray` first meets it.
    [[nodiscard]] std::optional<Vec2> hit(const Ray& ray) const;

    [[nodiscard]] Mesh surface() const;
    /// Blades of grass and flowers within `tuft_reach_m` of `centre`. A position is a blade's root,
    /// and its normal leads from there to the vertex. `grass` may be null.
    [[nodiscard]] Mesh tufts(Vec2 centre, const Grass* grass, const GrassSettings& sward) const;
    static constexpr float tuft_reach_m = 26;

  private:
    [[nodiscard]] Colour colour_at(Vec2 point) const;
    /// As woods, poor grass and cliffs change the colour of `pasture`.
    [[nodiscard]] Colour covered(const Colour& pasture, Vec2 point) const;

    const Landscape* land_;
};

}  // namespace skittish::viewer
