#include "viewer/overview/field_map.hpp"

#include "viewer/panels/widgets.hpp"
#include "viewer/world_view.hpp"

namespace skittish::viewer {
namespace {

constexpr std::uint32_t map_grass = 0x33502B;
constexpr std::uint32_t map_trees = 0x1B3318;
constexpr std::uint32_t map_stone = 0xB5B0A4;

/// Where the land lies on the screen.
class MapSheet {
  public:
    MapSheet(const Box& land, const Box& screen)
        : middle_m_(mixed(land.low, land.high, 0.5F)),
          screen_(screen),
          px_per_m_(std::min(screen.size().x / land.size().x, screen.size().y / land.size().y)) {}

    [[nodiscard]] const Box& screen() const { return screen_; }
    [[nodiscard]] float px_per_m() const { return px_per_m_; }
    [[nodiscard]] Vec2 pixel_of(Vec2 place) const {
        return middle_px() + flipped(place - middle_m_) * px_per_m_;
    }
    [[nodiscard]] Vec2 place_of(Vec2 pixel) const {
        return middle_m_ + flipped(screen_.nearest(pixel) - middle_px()) * (1 / px_per_m_);
    }

  private:
    static Vec2 flipped(Vec2 way) { return {way.x, -way.y}; }
    [[nodiscard]] Vec2 middle_px() const { return mixed(screen_.low, screen_.high, 0.5F); }

    Vec2 middle_m_;
    Box screen_;
    float px_per_m_;
};

/// Lets only one dot into each small square of the map, so a vast herd draws no more than a
/// crowded one. What is off the map is put at its edge.
class DotGrid {
  public:
    explicit DotGrid(const MapSheet& sheet)
        : sheet_(&sheet), cell_px_(sheet.screen().size().x / side), taken_(side * side) {}

    /// The pixel for a dot at this place, unless its square has one already.
    std::optional<Vec2> claim(Vec2 place) {
        const Vec2 pixel = sheet_->screen().nearest(sheet_->pixel_of(place));
        const Vec2 cell = (pixel - sheet_->screen().low) * (1 / cell_px_);
        const auto whole = [](float x) { return std::min(static_cast<std::size_t>(x), side - 1); };
        if (std::exchange(taken_[whole(cell.y) * side + whole(cell.x)], 1) != 0)
            return std::nullopt;
        return pixel;
    }

  private:
    static constexpr std::size_t side = 80;

    const MapSheet* sheet_;
    float cell_px_;
    std::vector<std::uint8_t> taken_;
};

void draw_dot(ImDrawList& list, Vec2 pixel, float half_px, ImU32 colour) {
    const Box dot = Box::around(pixel).grown(half_px);
    list.AddRectFilled(im(dot.low), im(dot.high), colour);
}

ImU32 map_colour_of(Barrier::Kind kind) {
    using enum Barrier::Kind;
    if (kind == water || kind == shore || kind == stream) return ink(palette::sky_blue);
    return ink(kind == tree ? map_trees : map_stone);
}

void draw_barriers(ImDrawList& list, const MapSheet& sheet, const WorldView& world_view) {
    const auto draw_line = [&](Vec2 a, Vec2 b, ImU32 colour) {
        const auto snapped = [&](Vec2 place) {
            const Vec2 pixel = sheet.pixel_of(place);
            return Vec2{std::floor(pixel.x), std::floor(pixel.y)};
        };
        // An outline from a real map has many steps to a pixel, and only one of them need be drawn.
        if (snapped(a) != snapped(b)) list.AddLine(im(snapped(a)), im(snapped(b)), colour);
    };
    DotGrid specks(sheet);
    for (const Barrier& barrier : world_view.scenario.land.barriers.all()) {
        if (barrier.kind == Barrier::Kind::gate) continue;  // drawn below, as it is now
        const ImU32 colour = map_colour_of(barrier.kind);
        if (barrier.a != barrier.b) {
            draw_line(barrier.a, barrier.b, colour);
        } else if (const float radius = barrier.radius_m * sheet.px_per_m(); radius > 1) {
            list.AddCircleFilled(im(sheet.pixel_of(barrier.a)), radius, colour);
        } else if (const auto pixel = specks.claim(barrier.a)) {
            draw_dot(list, *pixel, 1, colour);
        }
    }
    for (const Gate& gate : world_view.conditions().gates) {
        if (!gate.open) draw_line(gate.a, gate.b, ink(map_stone));
    }
}

/// A wedge from the camera, which reaches half as far again as its subject.
void draw_field_of_view(ImDrawList& list, const MapSheet& sheet, const Shot& shot) {
    const Vec2 eye = in_plan(shot.eye);
    const float reach_m = std::max(1.5F * shot.focus_m, 1.5F * em() / sheet.px_per_m());
    const Vec2 ahead = unit(in_plan(shot.forward)) * reach_m;
    const Vec2 aside =
        left_of(ahead) * (shot.pixel_radians() * static_cast<float>(shot.size.width) / 2);
    list.AddTriangleFilled(im(sheet.pixel_of(eye)), im(sheet.pixel_of(eye + ahead + aside)),
                           im(sheet.pixel_of(eye + ahead - aside)), ink(palette::white, 0.13F));
}

void draw_animals(ImDrawList& list, const MapSheet& sheet, const WorldView& world_view) {
    using enum Frame::Column;
    const Frame& frame = world_view.moment.present();
    const std::vector<Species>& species = world_view.conditions().species;
    DotGrid herd_dots(sheet);
    DotGrid predator_dots(sheet);
    std::vector<Vec2> predators;
    for (std::size_t row = 0; row < frame.size(); ++row) {
        if (frame[action][row] == static_cast<std::int32_t>(Action::dead)) continue;
        const auto value = [&](Frame::Column column) {
            return static_cast<float>(frame[column][row]) / 1000;
        };
        const bool hunts = species[static_cast<std::size_t>(frame[kind][row])].diet == Diet::meat;
        const auto pixel = (hunts ? predator_dots : herd_dots).claim({value(x), value(y)});
        if (pixel && hunts) predators.push_back(*pixel);
        if (pixel && !hunts)
            draw_dot(list, *pixel, 0.08F * em(), ink(Colour(fear_colour(value(fear)), 1)));
    }
    // Many large dots would hide the herd.
    const float radius = (predators.size() > 12 ? 0.11F : 0.22F) * em();
    for (const Vec2 pixel : predators) {
        list.AddCircleFilled(im(pixel), 1.4F * radius, ink(palette::ink), 8);
        list.AddCircleFilled(im(pixel), radius, ink(palette::predator), 8);
    }
}

}  // namespace

std::optional<Vec2> show_field_map(const WorldView& world_view, const Shot& shot, float side) {
    const Box& field = world_view.scenario.land.field;
    const Vec2 size{side, side * std::clamp(field.size().y / field.size().x, 0.25F, 1.0F)};
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const MapSheet sheet(field, {corner, corner + size});
    ImGui::InvisibleButton("map", im(size));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Box drawn = Box::around(sheet.pixel_of(field.low), sheet.pixel_of(field.high));
    list.PushClipRect(im(drawn.low), im(drawn.high), true);
    list.AddRectFilled(im(drawn.low), im(drawn.high), ink(map_grass));
    draw_barriers(list, sheet, world_view);
    draw_field_of_view(list, sheet, shot);
    list.PopClipRect();
    draw_animals(list, sheet, world_view);
    if (!ImGui::IsItemActive()) return std::nullopt;
    return sheet.place_of(vec(ImGui::GetMousePos()));
}

}  // namespace skittish::viewer
