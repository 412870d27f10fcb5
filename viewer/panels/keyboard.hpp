#pragma once

#include <bitset>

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

/// The state of the keys in one frame. No panel takes typed text, so Dear ImGui never sees them:
/// its versions before 1.87 and after 1.91.4 have no keyboard calls in common.
class Keyboard {
  public:
    void begin_frame() { pressed_ = typed_ = {}; }
    /// Returns whether the key moved. A held key is reported again at the desktop's repeat rate.
    bool set(int key, bool down) {
        const bool moved = is_down(key) != down;
        down_.set(bit(key), down);
        if (down) typed_.set(bit(key));
        if (down && moved) pressed_.set(bit(key));
        return moved;
    }

    [[nodiscard]] bool is_down(int key) const { return down_.test(bit(key)); }
    /// Whether the key went down in this frame.
    [[nodiscard]] bool pressed(int key) const { return pressed_.test(bit(key)); }
    /// Whether the key went down or repeated in this frame.
    [[nodiscard]] bool typed(int key) const { return typed_.test(bit(key)); }

  private:
    using Keys = std::bitset<0x200>;
    static std::size_t bit(int key) { return static_cast<std::size_t>(key); }

    Keys down_;
    Keys pressed_;
    Keys typed_;
};

}  // namespace skittish::viewer
