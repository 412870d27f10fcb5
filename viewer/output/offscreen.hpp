#pragma once

#include <memory>

#include "viewer/output/canvas.hpp"

namespace skittish::viewer {

/// An OpenGL context that needs no display and no graphics card. It is current while it lasts.
class Offscreen {
  public:
    /// With `smooth`, edges are multisampled where the driver can.
    Offscreen(Size size, bool smooth);

    /// What has been drawn.
    [[nodiscard]] Picture picture() const;

  private:
    Size size_;
    unsigned multisampled_ = 0;  ///< the framebuffer that is drawn in, or 0 for the surface itself
    std::unique_ptr<void, void (*)(void*)> display_;
};

}  // namespace skittish::viewer
