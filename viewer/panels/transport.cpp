#include "viewer/panels/transport.hpp"

#include <fmt/core.h>

#include "viewer/panels/widgets.hpp"

namespace skittish::viewer {
namespace {

constexpr double slowest = 1.0 / 16;
constexpr double fastest = 64;
constexpr double skip_s = 5;

bool would_rewind(const Feed::Status& status) { return status.finished && !status.live; }

void play_or_pause(Feed& feed, const Feed::Status& status) {
    if (would_rewind(status)) feed.seek(0);
    feed.pause(!status.paused && !would_rewind(status));
}

void step_back(Feed& feed, const FramePair& moment) {
    // At the end there is no next frame to measure by, so it goes back by the usual tenth.
    const Tick ticks = moment.after->tick - moment.before->tick;
    feed.pause(true);
    feed.seek(moment.time_s - (ticks > 0 ? ticks / feed.model()->tick_rate_hz : 0.1));
}

void change_speed(Feed& feed, const Feed::Status& status, double factor) {
    const bool flat_out = status.speed <= 0;
    if (flat_out && factor > 1) return;
    feed.set_speed(flat_out ? 1 : std::clamp(status.speed * factor, slowest, fastest));
}

bool button(const char* label, const char* hint, float width = 0) {
    const bool pressed = ImGui::Button(label, {width, 0});
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", hint);
    ImGui::SameLine();
    return pressed;
}

void show_clock_buttons(Feed& feed, const Feed::Status& status, const FramePair& moment) {
    const bool still = status.paused || would_rewind(status);
    if (button(still ? "Play###play" : "Pause###play", "Space", 3.6F * em()))
        play_or_pause(feed, status);
    if (!status.live && button("Back", "Comma")) step_back(feed, moment);
    if (button("Step", "Full stop")) feed.step();
    if (button("–", "Slower: [")) change_speed(feed, status, 0.5);
    text(status.speed > 0 ? fmt::format("{:.3g}×", status.speed) : "flat out");
    ImGui::SameLine();
    if (button("+", "Faster: ]")) change_speed(feed, status, 2);
}

/// Returns the share of its length at which it is held, if it is. A live world cannot go back or
/// skip ahead, so its timeline only shows progress, and has no knob.
std::optional<float> show_timeline(float share, float width, bool live) {
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    ImGui::InvisibleButton("timeline", {width, ImGui::GetFrameHeight()});
    const Vec2 start = corner + Vec2{0, ImGui::GetFrameHeight() / 2};
    const Vec2 now = start + Vec2{share * width, 0};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine(im(start), im(start + Vec2{width, 0}), ink(palette::white, 0.2F), 0.25F * em());
    list.AddLine(im(start), im(now), ink(palette::sky_blue), 0.25F * em());
    if (live) return std::nullopt;
    list.AddCircleFilled(im(now), 0.35F * em(), ink(palette::white));
    if (!ImGui::IsItemActive()) return std::nullopt;
    return (ImGui::GetMousePos().x - corner.x) / width;
}

}  // namespace

Box show_transport(Feed& feed, const Feed::Status& status, const FramePair& moment, float right) {
    const float margin = 0.7F * em();
    const Panel panel("transport", {margin, screen_size().y - margin}, {0, 1},
                      {right - margin, screen_size().y}, right - margin);
    ImGui::BeginDisabled(status.live && !status.controllable);
    show_clock_buttons(feed, status, moment);
    ImGui::EndDisabled();

    const std::string end =
        (status.live && !status.finished ? "live, of " : "") + clock_text(status.end_s);
    const float width =
        ImGui::GetContentRegionAvail().x - size_of(end, Font::plain).x - 1.4F * em();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 0.4F * em());
    const auto held = show_timeline(
        static_cast<float>(status.end_s > 0 ? std::min(moment.time_s / status.end_s, 1.0) : 1),
        std::max(width, em()), status.live);
    ImGui::SameLine(0, em());
    faint_text(end, Font::plain);
    if (held) feed.seek(*held * status.end_s);
    return panel_bounds();
}

void press_clock_keys(const Keyboard& keys, Feed& feed, const Feed::Status& status,
                      const FramePair& moment) {
    if (keys.pressed(' ')) play_or_pause(feed, status);
    if (keys.typed('.')) feed.step();
    if (keys.pressed('[')) change_speed(feed, status, 0.5);
    if (keys.pressed(']')) change_speed(feed, status, 2);
    if (status.live) return;
    if (keys.typed(',')) step_back(feed, moment);
    if (keys.typed(key::left)) feed.seek(moment.time_s - skip_s);
    if (keys.typed(key::right)) feed.seek(moment.time_s + skip_s);
    if (keys.typed(key::home)) feed.seek(0);
}

}  // namespace skittish::viewer
