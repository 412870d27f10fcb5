#include "viewer/panels/restart_menu.hpp"

#include "common/text.hpp"
#include "viewer/panels/widgets.hpp"

namespace skittish::viewer {
namespace {

/// The next round count above or below `count`. The scenario's `own` is a stop on the way.
std::uint32_t next_count(std::uint32_t count, int way, std::uint32_t own) {
    constexpr std::uint32_t most_offered = 100'000;
    std::vector<std::uint32_t> stops{own, most_offered};
    for (std::uint32_t decade = 1; decade < most_offered; decade *= 10) {
        for (const std::uint32_t tenths : {10U, 15U, 20U, 30U, 40U, 50U, 75U})
            stops.push_back(decade * tenths / 10);
    }
    std::ranges::sort(stops);
    if (way > 0) return count < stops.back() ? *std::ranges::upper_bound(stops, count) : count;
    return count > stops.front() ? *std::prev(std::ranges::lower_bound(stops, count)) : count;
}

/// A value between two buttons. Returns -1 or 1 if one was pressed, and otherwise 0.
int stepper(const char* id, std::string_view value, std::string_view label) {
    ImGui::PushID(id);
    const Vec2 button{1.7F * em(), 0};
    int way = ImGui::Button("–", im(button)) ? -1 : 0;
    ImGui::SameLine();
    const Vec2 room{std::max(size_of(value, Font::plain).x, 3.8F * em()), ImGui::GetFrameHeight()};
    write(*ImGui::GetWindowDrawList(), vec(ImGui::GetCursorScreenPos()) + room * 0.5F, {0.5F, 0.5F},
          value, ink(palette::white), Font::plain);
    ImGui::Dummy(im(room));
    ImGui::SameLine();
    if (ImGui::Button("+", im(button))) way = 1;
    ImGui::SameLine();
    text(label);
    ImGui::PopID();
    return way;
}

bool button_with_key(const char* label, std::string_view key) {
    const bool pressed = ImGui::Button(label, {8.2F * em(), 0});
    ImGui::SameLine();
    faint_text(key, Font::plain);
    return pressed;
}

}  // namespace

void RestartMenu::show(Feed& feed) {
    const int seed_way = stepper("seed", std::to_string(chosen_.seed), "seed");
    if (seed_way > 0) ++chosen_.seed;
    if (seed_way < 0 && chosen_.seed > 0) --chosen_.seed;
    if (const int way = herd_ ? stepper("count", with_commas(chosen_.count), herd_->species) : 0;
        herd_ && way != 0)
        chosen_.count = next_count(chosen_.count, way, herd_->count);
    if (button_with_key("Restart", feed.status().finished ? "R" : "")) feed.restart(chosen_);
}

Box RestartMenu::show_ending(Feed& feed, const Feed::Status& status, Vec2 place) {
    const Panel panel("ending", place, {0.5F, 0});
    text("The run has ended.", Font::heading);
    if (status.live) {
        faint_text("To replay this run, give it --out.");
    } else if (button_with_key("Replay", "Space")) {
        feed.seek(0);
        feed.pause(false);
    }
    if (status.restartable) {
        ImGui::Separator();
        show(feed);
    }
    return panel_bounds();
}

void RestartMenu::press_keys(const Keyboard& keys, Feed& feed, const Feed::Status& status) const {
    if (!status.finished) return;
    if (keys.pressed('r')) feed.restart(chosen_);
    if (keys.pressed('n')) feed.restart({chosen_.seed + 1, chosen_.count});
}

}  // namespace skittish::viewer
