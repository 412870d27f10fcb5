#include "viewer/overview/markers.hpp"

#include <fmt/core.h>

#include "viewer/panels/widgets.hpp"
#include "viewer/world_view.hpp"

namespace skittish::viewer {
namespace {

constexpr std::size_t most_markers = 4;

struct UnseenPredator {
    float distance_m;  ///< from what the camera looks at
    AnimalId id;

    friend auto operator<=>(const UnseenPredator&, const UnseenPredator&) = default;
};

std::vector<UnseenPredator> nearest_unseen(const WorldView& world_view, const Shot& shot,
                                           std::span<const Box> panels) {
    const Box screen{{}, screen_size()};
    std::vector<UnseenPredator> unseen;
    const std::vector<AnimalId> predators = world_view.predators();
    for (const AnimalId id : predators) {
        const auto pixel = shot.pixel_of(world_view.herd.position(id));
        const bool in_sight =
            pixel && screen.contains(*pixel) &&
            std::ranges::none_of(panels, [&](const Box& panel) { return panel.contains(*pixel); });
        // The camera may be looking through this very animal's eyes.
        if (in_sight || length(world_view.place(id) - in_plan(shot.eye)) < 1.5F) continue;
        unseen.push_back({length(world_view.place(id) - in_plan(shot.subject())), id});
    }
    // With many predators in the picture, markers for the others would only be clutter.
    if (predators.size() - unseen.size() > most_markers) return {};
    std::ranges::sort(unseen);
    unseen.resize(std::min(unseen.size(), most_markers));
    return unseen;
}

/// Toward where the point would be drawn or, if that is behind the camera, the way to turn to it.
Vec2 way_on_screen(const Shot& shot, const Vec3& point) {
    if (const auto pixel = shot.pixel_of(point)) return unit(*pixel - screen_size() * 0.5F);
    const Vec2 ahead = unit(in_plan(shot.forward));
    const Vec2 offset = in_plan(point - shot.subject());
    return unit(Vec2{-dot(offset, left_of(ahead)), -dot(offset, ahead)});
}

/// The box of this size that is farthest from the middle along `way`, and meets none of `taken`.
std::optional<Box> outermost_room(Vec2 size, Vec2 way, std::span<const Box> taken) {
    constexpr float step_px = 2;
    const Vec2 middle = screen_size() * 0.5F;
    const Vec2 room = middle - size * 0.5F - Vec2{0.4F, 0.4F} * em();
    const float reach_px = std::min(room.x / std::max(std::abs(way.x), 1e-3F),
                                    room.y / std::max(std::abs(way.y), 1e-3F));
    for (int steps = 0; steps < static_cast<int>(reach_px / step_px); ++steps) {
        const Vec2 centre = middle + way * (reach_px - step_px * static_cast<float>(steps));
        const Box box{centre - size * 0.5F, centre + size * 0.5F};
        if (std::ranges::none_of(taken,
                                 [&](const Box& other) { return other.meets(box.grown(3)); }))
            return box;
    }
    return std::nullopt;
}

/// A pill with an arrow at whichever end is nearer to the predator.
void draw_marker(const Marker& marker) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Box& box = marker.box;
    const float radius = box.size().y / 2;
    const Vec2 middle = mixed(box.low, box.high, 0.5F);
    const float side = marker.way.x < 0 ? -1 : 1;
    list.AddRectFilled(im(box.low), im(box.high), ink(palette::predator), radius);
    write(list, middle - Vec2{0.55F * side * radius, 0}, {0.5F, 0.5F}, marker.words,
          ink(palette::ink));
    const Vec2 arrow = middle + Vec2{side * (box.size().x / 2 - radius), 0};
    const Vec2 along = marker.way * (0.6F * radius);
    const Vec2 tail = arrow - along * 0.7F;
    list.AddTriangleFilled(im(arrow + along), im(tail + left_of(along) * 0.65F),
                           im(tail - left_of(along) * 0.65F), ink(palette::ink));
}

}  // namespace

std::vector<Marker> show_markers(const WorldView& world_view, const Shot& shot,
                                 std::span<const Box> panels) {
    std::vector<Marker> markers;
    std::vector<Box> taken(panels.begin(), panels.end());
    for (const auto [distance_m, id] : nearest_unseen(world_view, shot, panels)) {
        std::string words = fmt::format("{}, {:.0f} m", world_view.species_of(id).name, distance_m);
        const Vec2 way = way_on_screen(shot, world_view.herd.position(id));
        const Vec2 size = size_of(words, Font::small) + Vec2{2.3F, 0.7F} * em();
        const std::optional<Box> box = outermost_room(size, way, taken);
        if (!box) continue;
        taken.push_back(*box);
        draw_marker(markers.emplace_back(Marker{id, *box, way, std::move(words)}));
    }
    return markers;
}

void show_destination(const WorldView& world_view, const Shot& shot, Vec2 place) {
    const std::optional<Vec2> pixel = shot.pixel_of(world_view.ground.at(place));
    if (!pixel) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddCircle(im(*pixel), 0.8F * em(), ink(palette::ink), 0, 0.4F * em());
    list.AddCircle(im(*pixel), 0.8F * em(), ink(palette::predator), 0, 0.25F * em());
}

}  // namespace skittish::viewer
