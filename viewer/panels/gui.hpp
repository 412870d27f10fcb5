#pragma once

#include <deque>
#include <span>

#include "viewer/camera/shot.hpp"

namespace skittish::viewer {

/// A key's number: its lower-case character, or one of these.
namespace key {
inline constexpr int tab = 0x109;
inline constexpr int escape = 0x11B;
inline constexpr int home = 0x150;
inline constexpr int left = 0x151;
inline constexpr int up = 0x152;
inline constexpr int right = 0x153;
inline constexpr int down = 0x154;
inline constexpr int shift = 0x1E1;
inline constexpr int del = 0x1FF;
}  // namespace key

/// From an X11 keysym. 0 stands for all that have no number.
constexpr int key_of(int keysym) {
    if (keysym >= 0xFF00 && keysym <= 0xFFFF) return keysym - 0xFF00 + 0x100;
    return keysym > 0 && keysym < 0x100 ? keysym : 0;
}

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

  private:
    void deliver();

    std::deque<Gesture> waiting_;
    bool drawing_ = false;
};

}  // namespace skittish::viewer
