#pragma once

#include <deque>

#include "viewer/camera/shot.hpp"
#include "viewer/choices.hpp"

namespace skittish::viewer {

struct Sight;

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

    void note(const Sight& sight);
    /// Oldest first, and ending where it is now. In a very large herd only some have one.
    [[nodiscard]] std::vector<Vec2> of(const Sight& sight, AnimalId id) const;

  private:
    struct Footprints {
        double time_s;
        std::vector<Vec2> places;  ///< of every `stride_`th animal
    };

    std::deque<Footprints> past_;
    AnimalId stride_ = 1;
};

OverlayMeshes draw_overlays(const Sight& sight, const Shot& shot, const Choices& choices,
                            const Trails& trails);

}  // namespace skittish::viewer
