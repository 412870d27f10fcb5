#pragma once

#include "viewer/camera/camera.hpp"
#include "viewer/overview/herd_history.hpp"

namespace skittish::viewer {

/// The panel that shows what the camera cannot: the whole field, and the run so far.
class Overview {
  public:
    /// Call at every moment that is shown. A recording's past is read only if it is `wanted`, for
    /// up to `budget_s` of the clock.
    void observe(const WorldView& world_view, const Feed& feed, bool wanted, double budget_s);
    /// At the top right of `room`. A press on the map sends the camera there. Returns where it
    /// lies.
    Box show(const WorldView& world_view, Camera& camera, const Box& room) const;
    /// With its padding.
    static float width();

  private:
    std::optional<HerdHistory> history_;
    std::unique_ptr<Feed> reader_;
};

}  // namespace skittish::viewer
