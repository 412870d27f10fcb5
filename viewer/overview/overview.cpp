#include "viewer/overview/overview.hpp"

#include "viewer/overview/field_map.hpp"
#include "viewer/overview/herd_plot.hpp"
#include "viewer/panels/widgets.hpp"
#include "viewer/world_view.hpp"

namespace skittish::viewer {
namespace {

float map_side() { return std::round(12 * em()); }

}  // namespace

void Overview::observe(const WorldView& world_view, const Feed& feed, bool wanted,
                       double budget_s) {
    if (!history_) history_.emplace(world_view.scenario, world_view.main_species());
    if (world_view.status.live) {
        history_->note(world_view.moment);
    } else if (wanted) {
        if (!reader_) reader_ = feed.second_reader();
        history_->look_up(*reader_, world_view.moment.time_s, budget_s);
    }
}

float Overview::width() { return map_side() + 2 * ImGui::GetStyle().WindowPadding.x; }

Box Overview::show(const WorldView& world_view, Camera& camera, const Box& room) const {
    const Panel panel("overview", {room.high.x, room.low.y}, {1, 0}, room.size());
    if (const auto place = show_field_map(world_view, camera.shot(), map_side()))
        camera.go_to(*place);
    if (history_) show_herd_plot(world_view, *history_, map_side());
    return panel_bounds();
}

}  // namespace skittish::viewer
