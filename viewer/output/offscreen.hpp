#pragma once

#include <memory>

#include "viewer/camera/shot.hpp"

namespace skittish::viewer {

/// An OpenGL context that needs no display and no graphics card. It is current while it lasts.
class Offscreen {
  public:
    /// With `smooth`, edges are multisampled where the driver can.
    Offscreen(Size size, bool smooth);

  private:
    std::unique_ptr<void, void (*)(void*)> display_;
};

}  // namespace skittish::viewer
