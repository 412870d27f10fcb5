#pragma once

#include <memory>
#include <string>
#include <vector>

#include "viewer/camera/shot.hpp"
#include "viewer/panels/gui.hpp"

namespace skittish::viewer {

/// A window on the X display, whose OpenGL context is current while it lasts.
class Window {
  public:
    /// Throws if there is no display.
    explicit Window(Size size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    Window(Window&&) = delete;
    Window& operator=(Window&&) = delete;
    ~Window();

    /// What the user has done since the last call.
    std::vector<Gesture> poll();
    [[nodiscard]] bool closed() const { return closed_; }
    [[nodiscard]] Size size() const;

    void set_title(const std::string& title);
    /// Shows what has been drawn.
    void present();

  private:
    struct State;
    std::unique_ptr<State> state_;
    bool closed_ = false;
};

/// Throws, with advice, unless DISPLAY is set.
void require_display();

}  // namespace skittish::viewer
