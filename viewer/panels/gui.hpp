#pragma once

#include <deque>
#include <span>

#include "viewer/camera/shot.hpp"
#include "viewer/panels/keyboard.hpp"

namespace skittish::viewer {

/// One thing done with the mouse or the keyboard.
struct Gesture {
    enum class Kind : std::uint8_t { move, press, release, scroll, key_down, key_up };

    Kind kind = Kind::move;
    Vec2 pointer;
    int which = 0;  ///< the button or the key, or which way the wheel turned
};

/// Dear ImGui, drawing with the OpenGL context that is current.
class Gui {
  public:
    /// Text is sized to suit a picture of this height.
    explicit Gui(int height);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    Gui(Gui&&) = delete;
    Gui& operator=(Gui&&) = delete;
    ~Gui();

    void take(std::span<const Gesture> gestures);
    void begin_frame(Size size, float dt_s);
    /// Panels fit themselves to what they held the frame before, so a first frame is not `shown`.
    void end_frame(bool shown) const;

    [[nodiscard]] const Keyboard& keyboard() const { return keyboard_; }

  private:
    void deliver();

    std::deque<Gesture> waiting_;
    Keyboard keyboard_;
    bool drawing_ = false;
};

}  // namespace skittish::viewer
