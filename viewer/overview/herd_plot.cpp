#include "viewer/overview/herd_plot.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/watch/playback.hpp"
#include "viewer/panels/widgets.hpp"
#include "viewer/world_view.hpp"

namespace skittish::viewer {
namespace {

/// One measure against time, from 0 to its highest value so far, and to at least 1.
struct Strip {
    std::string title;
    std::string reading;
    std::uint32_t colour;
    std::vector<Vec2> points;  ///< the share of the span, and the value
};

void show_strip(const Strip& strip, Vec2 size) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    write(list, corner, {0, 0}, strip.title, ink(strip.colour));
    write(list, corner + Vec2{size.x, 0}, {1, 0}, strip.reading, ink(palette::white));
    const Box box{corner + Vec2{0, em()}, corner + Vec2{size.x, em() + size.y}};
    ImGui::Dummy(im(box.high - corner));
    list.AddRectFilled(im(box.low), im(box.high), ink(palette::white, 0.07F), 0.2F * em());

    const Box area = box.grown(-2);
    const float highest = std::max(std::ranges::max(strip.points, {}, &Vec2::y).y, 1.0F);
    std::vector<ImVec2> curve;
    curve.reserve(strip.points.size());
    for (const auto [share, value] : strip.points)
        curve.emplace_back(area.low.x + area.size().x * share,
                           area.high.y - area.size().y * value / highest);
    list.AddPolyline(curve.data(), static_cast<int>(curve.size()), ink(strip.colour), 0, 1.5F);
    list.AddCircleFilled(curve.back(), 0.16F * em(), ink(strip.colour));
}

}  // namespace

void show_herd_plot(const WorldView& world_view, const HerdHistory& history, float width) {
    using Sample = HerdHistory::Sample;
    const Sample now = history.sample_of(world_view.moment);
    const double span_s = std::min(HerdHistory::span_s(now.time_s), world_view.status.end_s);
    const auto points_of = [&](auto measure) {
        std::vector<Vec2> points;
        const auto add = [&](const Sample& sample) {
            points.push_back({static_cast<float>(span_s > 0 ? sample.time_s / span_s : 0),
                              static_cast<float>(sample.*measure)});
        };
        for (const Sample& sample : history.samples()) {
            if (sample.time_s < now.time_s) add(sample);
        }
        add(now);
        return points;
    };

    const std::string& herd = world_view.conditions().species[world_view.main_species()].name;
    // Nobody knows how afraid a real animal was.
    if (!is_imported(world_view.scenario)) {
        show_strip({"mean fear", fmt::format("{:.0f}%", 100 * now.fear), palette::pink,
                    points_of(&Sample::fear)},
                   {width, 2.6F * em()});
    }
    const Vec2 size{width, 1.6F * em()};
    show_strip({excerpt(herd, 14) + " alive", with_commas(now.herd), palette::white,
                points_of(&Sample::herd)},
               size);
    const std::vector<Vec2> predators = points_of(&Sample::predators);
    if (std::ranges::any_of(predators, [](Vec2 point) { return point.y > 0; }))
        show_strip({"predators", with_commas(now.predators), palette::predator, predators}, size);

    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    faint_text("0:00");
    write(*ImGui::GetWindowDrawList(), corner + Vec2{width, 0}, {1, 0}, clock_text(span_s),
          ImGui::GetColorU32(ImGuiCol_TextDisabled));
    if (world_view.status.sampled) faint_text("Of a sample near the camera");
}

}  // namespace skittish::viewer
