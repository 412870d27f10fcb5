#pragma once

#include <optional>

#include "environment/grass.hpp"
#include "figure/land/countryside.hpp"
#include "viewer/scene/mesh.hpp"

namespace skittish::viewer {

struct Ray {
    Vec3 from;
    Vec3 way;  ///< a unit vector
};

/// The countryside, with what only a viewer needs of it.
class Ground : public figure::land::Countryside {
  public:
    using Countryside::Countryside;

    [[nodiscard]] Vec3 at(Vec2 point, float above_m = 0) const {
        return to_osg(spot(point, above_m));
    }
    /// Where `ray` first meets it.
    [[nodiscard]] std::optional<Vec2> hit(const Ray& ray) const;

    /// Blades of grass and flowers within `tuft_reach_m` of `centre`. A position is a blade's root,
    /// and its normal leads from there to the vertex. `grass` may be null.
    [[nodiscard]] Mesh tufts(Vec2 centre, const Grass* grass, const GrassSettings& sward) const;
    static constexpr float tuft_reach_m = 26;
};

}  // namespace skittish::viewer
