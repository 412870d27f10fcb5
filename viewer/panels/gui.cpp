#include "viewer/panels/gui.hpp"

#include <backends/imgui_impl_opengl3.h>

#include <filesystem>
#include <utility>

#include "viewer/panels/widgets.hpp"

namespace skittish::viewer {
namespace {

/// In the order of Font. Where DejaVu is not installed, Dear ImGui's own small font stands in.
void load_fonts(float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    static constexpr std::array<ImWchar, 7> letters{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0};
    for (const auto& [file, pixels] : {std::pair("DejaVuSans.ttf", 15.0F),
                                       {"DejaVuSans.ttf", 13.0F},
                                       {"DejaVuSans-Bold.ttf", 17.0F}}) {
        const auto path = std::filesystem::path("/usr/share/fonts/truetype/dejavu") / file;
        std::error_code absent;
        if (std::filesystem::is_regular_file(path, absent))
            atlas.AddFontFromFileTTF(path.c_str(), std::round(pixels * scale), nullptr,
                                     letters.data());
        else
            atlas.AddFontDefault();
    }
    atlas.Build();
}

void set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 7;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {11, 9};
    style.WindowMinSize = {8, 8};
    style.FramePadding = {6, 2};
    style.ItemSpacing = {7, 4};
    style.ScrollbarSize = 9;
    style.ScaleAllSizes(scale);

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, std::uint32_t code, float alpha) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(ink(code, alpha));
    };
    paint({ImGuiCol_Text}, 0xF2F4F1, 1);
    paint({ImGuiCol_TextDisabled}, 0xAEB9B8, 1);
    paint({ImGuiCol_WindowBg}, palette::ink, 0.88F);
    paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header}, palette::white, 0.11F);
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered}, palette::white,
          0.2F);
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, palette::white,
          0.28F);
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive}, palette::sky_blue, 1);
    paint({ImGuiCol_SliderGrab}, palette::sky_blue, 0.7F);
}

}  // namespace

Gui::Gui(int height) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    const float scale = std::clamp(static_cast<float>(height) / 720, 0.85F, 4.0F);
    load_fonts(scale);
    set_style(scale);
}

Gui::~Gui() {
    if (drawing_) ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Gui::take(std::span<const Gesture> gestures) {
    waiting_.insert(waiting_.end(), gestures.begin(), gestures.end());
}

// Dear ImGui sees only the state at each frame. So a press or a release has a frame to itself, or a
// quick click would be missed, and the end of a quick drag taken for its start.
void Gui::deliver() {
    ImGuiIO& io = ImGui::GetIO();
    for (bool moved = false; !waiting_.empty();) {
        const auto [kind, pointer, which] = waiting_.front();
        const bool button = kind == Gesture::Kind::press || kind == Gesture::Kind::release;
        if (button && moved) return;
        waiting_.pop_front();
        if (button || kind == Gesture::Kind::move) io.MousePos = {pointer.x, pointer.y};
        if (kind == Gesture::Kind::move) {
            moved = true;
        } else if (kind == Gesture::Kind::scroll) {
            io.MouseWheel += static_cast<float>(which);
        } else if (button) {
            io.MouseDown[which] = kind == Gesture::Kind::press;
            return;
        } else if (keyboard_.set(which, kind == Gesture::Kind::key_down)) {
            return;
        }
    }
}

void Gui::begin_frame(Size size, float dt_s) {
    if (!drawing_ && !ImGui_ImplOpenGL3_Init("#version 130"))
        throw std::runtime_error("cannot draw panels: the viewer needs OpenGL 3.3");
    drawing_ = true;
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    io.DeltaTime = std::max(dt_s, 1e-4F);
    keyboard_.begin_frame();
    deliver();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void Gui::end_frame(bool shown) const {
    ImGui::Render();
    if (shown && drawing_) ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace skittish::viewer
