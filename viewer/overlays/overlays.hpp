#pragma once

#include <deque>

#include "viewer/camera/shot.hpp"
#include "viewer/view_settings.hpp"

namespace skittish::viewer {

struct WorldView;

/// Each is drawn in the material of the same name.
struct OverlayMeshes {
    Mesh scent;
    Mesh marks;
    Mesh mist;
};

/// Where animals have lately been.
class Trails {
  public:
    static constexpr double span_s = 20;
    static constexpr double step_s = 0.4;

    void note(const WorldView& world_view);
    /// Oldest first, and ending where it is now. In a very large herd only some have one.
    [[nodiscard]] std::vector<Vec2> of(const WorldView& world_view, AnimalId id) const;

  private:
    struct Footprints {
        double time_s;
        std::vector<AnimalId> ids;  ///< those that `stride_` divides
        std::vector<Vec2> places;
    };

    std::deque<Footprints> past_;
    AnimalId stride_ = 1;
};

OverlayMeshes draw_overlays(const WorldView& world_view, const Shot& shot,
                            const ViewSettings& view_settings, const Trails& trails);

}  // namespace skittish::viewer
