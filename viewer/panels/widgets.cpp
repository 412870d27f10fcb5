#include "viewer/panels/widgets.hpp"

#include <fmt/core.h>

namespace skittish::viewer {

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

float em() { return font(Font::plain)->FontSize; }

Vec2 screen_size() { return vec(ImGui::GetIO().DisplaySize); }

ImU32 ink(const Colour& colour) { return ImColor(colour.r(), colour.g(), colour.b(), colour.a()); }

void text(std::string_view words, Font face) {
    ImGui::PushFont(font(face));
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopFont();
}

void faint_text(std::string_view words, Font face) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    text(words, face);
    ImGui::PopStyleColor();
}

Vec2 size_of(std::string_view words, Font face) {
    return vec(font(face)->CalcTextSizeA(font(face)->FontSize, FLT_MAX, 0, words.data(),
                                         words.data() + words.size()));
}

void write(ImDrawList& list, Vec2 place, Vec2 anchor, std::string_view words, ImU32 colour,
           Font face) {
    const Vec2 size = size_of(words, face);
    list.AddText(font(face), font(face)->FontSize,
                 {std::round(place.x - anchor.x * size.x), std::round(place.y - anchor.y * size.y)},
                 colour, words.data(), words.data() + words.size());
}

std::string clock_text(double time_s) {
    const auto tenths = static_cast<std::uint64_t>(time_s * 10 + 1e-3);
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

Panel::Panel(const char* name, Vec2 place, Vec2 anchor, Vec2 most, float least_width) {
    ImGui::SetNextWindowPos(im(place), ImGuiCond_Always, im(anchor));
    ImGui::SetNextWindowSizeConstraints({least_width, 0},
                                        {std::max(most.x, least_width), std::max(most.y, em())});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoFocusOnAppearing);
}

Box panel_bounds() {
    const Vec2 corner = vec(ImGui::GetWindowPos());
    return {corner, corner + vec(ImGui::GetWindowSize())};
}

}  // namespace skittish::viewer
