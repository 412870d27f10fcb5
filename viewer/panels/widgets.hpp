#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

#include "viewer/overlays/palette.hpp"
#include "viewer/scene/mesh.hpp"

/// What the panels share. Text goes through these, never through a format string or a widget's
/// label, where "%" and "##" in a user's names would mean something.
namespace skittish::viewer {

enum class Font : std::uint8_t { plain, small, heading };
ImFont* font(Font which);

/// The unit of layout: the height of plain text.
float em();
Vec2 screen_size();

inline ImVec2 im(Vec2 point) { return {point.x, point.y}; }
inline Vec2 vec(ImVec2 point) { return {point.x, point.y}; }
ImU32 ink(const Colour& colour);
inline ImU32 ink(std::uint32_t code, float alpha = 1) { return ink(rgb(code, alpha)); }

void text(std::string_view words, Font face = Font::plain);
void faint_text(std::string_view words, Font face = Font::small);
Vec2 size_of(std::string_view words, Font face);
/// Anywhere. `anchor` is the point of the text that goes at `place`, from (0, 0) to (1, 1).
void write(ImDrawList& list, Vec2 place, Vec2 anchor, std::string_view words, ImU32 colour,
           Font face = Font::small);

/// "1:05.2"
std::string clock_text(double time_s);

/// A panel with no frame, which lasts as long as this object.
class Panel {
  public:
    /// `anchor` is the point of the panel that goes at `place`. It fits its contents up to `most`,
    /// and is at least `least_width` wide.
    Panel(const char* name, Vec2 place, Vec2 anchor, Vec2 most = screen_size(),
          float least_width = 0);
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    Panel(Panel&&) = delete;
    Panel& operator=(Panel&&) = delete;
    ~Panel() { ImGui::End(); }
};

/// Where the panel that is being filled lies.
Box panel_bounds();

}  // namespace skittish::viewer
