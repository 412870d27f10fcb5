#include "viewer/panels/inspector.hpp"

#include <fmt/core.h>

#include "figure/words.hpp"
#include "server/watch/playback.hpp"
#include "viewer/panels/brain_graph.hpp"
#include "viewer/panels/condition.hpp"
#include "viewer/panels/widgets.hpp"
#include "viewer/world_view.hpp"

namespace skittish::viewer {
namespace {

using figure::in_plain_words;

constexpr std::size_t reasons_shown = 3;

void show_title(const WorldView& world_view, AnimalId id) {
    const auto posture = static_cast<std::size_t>(world_view.value(Frame::Column::posture, id));
    const double speed_m_per_s = std::hypot(world_view.value(Frame::Column::vx, id),
                                            world_view.value(Frame::Column::vy, id)) /
                                 1000;
    text(world_view.name(id), Font::heading);
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 0.2F * em());
    faint_text(fmt::format(
        " {}, {:.1f} m/s",
        posture < posture_names.size() ? in_plain_words(posture_names.at(posture)) : "?",
        speed_m_per_s));
}

/// The contest for the action, with a bar for each signal that swung it most.
void show_verdict(const Insight& insight, float width) {
    const auto& units = insight.program->units;
    const std::string winner = in_plain_words(units[insight.winner].name);
    if (!insight.runner_up) {
        text(winner + " is all that it can do");
        return;
    }
    const std::string runner_up = in_plain_words(units[*insight.runner_up].name);
    text(fmt::format("It chooses “{}” over “{}”, by {:.2f}, because of", winner, runner_up,
                     insight.lead));

    std::vector<std::pair<std::string, float>> causes{{"persistence", insight.persistence_effect}};
    for (const auto& [unit, effect] : insight.reasons)
        causes.emplace_back(units[unit].name, effect);
    std::ranges::sort(causes, std::greater{},
                      [](const auto& cause) { return std::abs(cause.second); });
    causes.resize(reasons_shown);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float per_unit = 0.42F * width / std::max(std::abs(causes.front().second), 1.0F);
    for (const auto& [name, effect] : causes) {
        const Vec2 start = vec(ImGui::GetCursorScreenPos()) + Vec2{0.24F * width, 0.4F * em()};
        ImGui::Dummy({width, 0.8F * em()});
        if (std::abs(effect) < 0.005F) continue;
        const Vec2 end = start + Vec2{per_unit * std::abs(effect), 0};
        const Vec2 gap{0.5F * em(), 0};
        write(list, start - gap, {1, 0.5F}, in_plain_words(name), ink(palette::white));
        list.AddLine(im(start), im(end), ink(effect > 0 ? palette::orange : palette::sky_blue),
                     0.6F * em());
        write(list, end + gap, {0, 0.5F},
              fmt::format("{:.2f} for {}", std::abs(effect), effect > 0 ? winner : runner_up),
              ImGui::GetColorU32(ImGuiCol_TextDisabled));
    }
}

/// One signal against time, from 0 (or its least, if that is negative) to at least 1.
void draw_plot(const Box& box, const Insight& insight, std::size_t unit,
               const BrainHistory& history, double now_s) {
    std::vector<Vec2> points;
    for (const auto& [time_s, signals] : history.samples()) {
        const double share = 1 - (now_s - time_s) / BrainHistory::span_s;
        if (unit < signals.size() && share >= 0 && share < 1)
            points.push_back({static_cast<float>(share), signals[unit]});
    }
    points.push_back({1, insight.signals[unit]});
    Box range{{0, 0}, {1, 1}};
    for (const Vec2 point : points) range = range.joined(Box::around(point));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Box area = box.grown(-1);
    const auto height_of = [&](float value) {
        return area.high.y - area.size().y * (value - range.low.y) / range.size().y;
    };
    std::vector<ImVec2> curve;
    curve.reserve(points.size());
    for (const Vec2 point : points)
        curve.emplace_back(area.low.x + area.size().x * point.x, height_of(point.y));
    list.AddRectFilled(im(box.low), im(box.high), ink(palette::white, 0.07F), 0.2F * em());
    for (std::size_t i = 1; i < curve.size(); ++i) {
        list.AddRectFilled({curve[i - 1].x, (curve[i - 1].y + curve[i].y) / 2},
                           {curve[i].x, height_of(0)}, ink(palette::orange, 0.2F));
    }
    list.AddPolyline(curve.data(), static_cast<int>(curve.size()), ink(palette::orange, 0.8F), 0,
                     1);

    const Vec2 inset{0.25F * em(), 0};
    // A tall plot has its name above its value, which leaves the name the whole width.
    const bool tall = box.size().y > 2 * em();
    const float middle = (box.low.y + box.high.y) / 2;
    const float apart = tall ? 0.5F * em() : 0;
    list.PushClipRect(im(box.low), {box.high.x - (tall ? 0 : 2 * em()), box.high.y}, true);
    write(list, Vec2{box.low.x, middle - apart} + inset, {0, 0.5F},
          in_plain_words(insight.program->units[unit].name), ink(palette::white));
    list.PopClipRect();
    write(list, Vec2{box.high.x, middle + apart} - inset, {1, 0.5F},
          fmt::format("{:.2f}", insight.signals[unit]), ink(palette::white, 0.8F));
}

void show_plots(const Insight& insight, const BrainHistory& history, double now_s, float width) {
    for (const auto& [part, title] :
         {std::pair(brain::Part::emotion, "Emotions, over the last 20 s"),
          {brain::Part::drive, "Needs"},
          {brain::Part::top, "Utilities"},
          {brain::Part::sensor, "Senses"}}) {
        if (part == brain::Part::top && !insight.program->script) continue;
        const float gap = 0.3F * em();
        const std::size_t across = part == brain::Part::sensor ? 4 : 5;
        const Vec2 size{(width + gap) / static_cast<float>(across) - gap,
                        (part == brain::Part::sensor ? 1.45F : 2.2F) * em()};
        std::size_t shown = 0;
        for (std::size_t unit = 0; unit < insight.signals.size(); ++unit) {
            if (insight.program->units[unit].part != part) continue;
            if (shown == 0) faint_text(title);
            if (shown++ % across != 0) ImGui::SameLine(0, gap);
            const Vec2 corner = vec(ImGui::GetCursorScreenPos());
            ImGui::Dummy(im(size));
            draw_plot({corner, corner + size}, insight, unit, history, now_s);
            if (ImGui::IsItemHovered()) show_unit_tooltip(insight, unit);
        }
    }
}

void show_mind(const WorldView& world_view, AnimalId id, const BrainHistory& history) {
    if (is_imported(world_view.scenario)) {
        faint_text("A real animal: only its path is known.", Font::plain);
        return;
    }
    if (!world_view.detail || id >= world_view.detail->id_count()) {
        faint_text("Looking into its brain…", Font::plain);
        return;
    }
    const auto insight = insight_into(*world_view.detail, id);
    if (!insight) {
        faint_text(
            world_view.alive(id) ? "It has no brain: it goes where it is sent." : "It is dead.",
            Font::plain);
        return;
    }
    const float width = ImGui::GetContentRegionAvail().x;
    show_condition(world_view, *world_view.detail, id, width);
    if (insight->outside) {
        text("Its outside brain chose to " + in_plain_words(name_of(world_view.action(id))));
    } else if (insight->program->script) {
        text("Its script is at " + in_plain_words(insight->program->units[insight->winner].name));
    } else {
        show_verdict(*insight, width);
    }
    ImGui::Separator();
    show_brain_graph(*insight, width);
    faint_text("Orange is positive and excites; blue is negative and inhibits.");
    ImGui::Separator();
    show_plots(*insight, history, world_view.detail->time_s(), width);
}

}  // namespace

float inspector_width(float picture_width) { return std::min(36 * em(), 0.6F * picture_width); }

Box show_inspector(const WorldView& world_view, AnimalId id, const BrainHistory& history) {
    const float margin = 0.7F * em();
    const float outer_width = inspector_width(screen_size().x);
    const Panel panel("inspector", {screen_size().x - margin, margin}, {1, 0},
                      {outer_width, screen_size().y - 2 * margin}, outer_width);
    show_title(world_view, id);
    show_mind(world_view, id, history);
    return panel_bounds();
}

}  // namespace skittish::viewer
