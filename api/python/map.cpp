#include "api/python/map.hpp"

#include <stb_image_write.h>

#include "world/modules/herding/herding.hpp"

namespace skittish::python {
namespace {

using Colour = std::array<float, 3>;

constexpr Colour grass{124, 158, 92};
constexpr Colour straw{222, 200, 130};
constexpr Colour fleece{250, 248, 240};
constexpr Colour fright{230, 80, 30};
constexpr Colour predator{40, 36, 48};
constexpr Colour carcass{110, 84, 76};
constexpr Colour steered{20, 90, 230};

Colour mixed(Colour from, Colour to, float share) {
    for (std::size_t i = 0; i < from.size(); ++i) from.at(i) += (to.at(i) - from.at(i)) * share;
    return from;
}

Colour colour_of(Barrier::Kind kind) {
    switch (kind) {
        using enum Barrier::Kind;
        case water:
        case shore:
        case stream: return {84, 140, 196};
        case tree: return {44, 92, 52};
        case fence:
        case gate: return {120, 86, 50};
        default: return {150, 148, 144};
    }
}

class MapCanvas {
  public:
    MapCanvas(const Box& field, int size)
        : field_(field),
          pixel_m_(std::max(field.size().x, field.size().y) / static_cast<float>(size)) {
        const auto pixels = [this](float metres) {
            return 2 * std::max(static_cast<int>(std::lround(metres / pixel_m_ / 2)), 1);
        };
        picture_ = {pixels(field.size().x), pixels(field.size().y)};
        picture_.bytes.resize(3 * static_cast<std::size_t>(picture_.width * picture_.height));
    }

    [[nodiscard]] float pixel_m() const { return pixel_m_; }
    Picture finish() { return std::move(picture_); }

    /// Calls `paint(place, colour)` to change each pixel in `box`.
    void paint_in(const Box& box, const auto& paint) {
        const auto within = [this](float metres, int count) {
            return static_cast<int>(std::clamp(metres / pixel_m_, 0.0F, static_cast<float>(count)));
        };
        const int end_column = within(box.high.x - field_.low.x + pixel_m_, picture_.width);
        const int end_row = within(field_.high.y - box.low.y + pixel_m_, picture_.height);
        for (int row = within(field_.high.y - box.high.y, picture_.height); row < end_row; ++row) {
            for (int column = within(box.low.x - field_.low.x, picture_.width); column < end_column;
                 ++column) {
                const std::span pixel(
                    &picture_.bytes[3 * static_cast<std::size_t>(row * picture_.width + column)],
                    3);
                const Vec2 place{field_.low.x + (static_cast<float>(column) + 0.5F) * pixel_m_,
                                 field_.high.y - (static_cast<float>(row) + 0.5F) * pixel_m_};
                Colour colour{};
                std::ranges::copy(pixel, colour.begin());
                std::ranges::transform(paint(place, colour), pixel.begin(), [](float level) {
                    return static_cast<std::uint8_t>(std::clamp(level + 0.5F, 0.0F, 255.0F));
                });
            }
        }
    }

    /// All within `radius_m` of a line, with a smooth edge.
    void stroke(Vec2 from, Vec2 to, float radius_m, Colour colour) {
        const Barrier shape{.a = from, .b = to, .radius_m = radius_m};
        paint_in(shape.bounds().grown(pixel_m_), [&](Vec2 place, Colour under) {
            const float inside_m = radius_m - length(place - shape.nearest(place));
            return mixed(under, colour, std::clamp(0.5F + inside_m / pixel_m_, 0.0F, 1.0F));
        });
    }

  private:
    Box field_;
    float pixel_m_;
    Picture picture_;
};

void draw_land(MapCanvas& canvas, const World& world) {
    const Landscape& land = *world.state().land;
    // Slopes are lit from the north-west, as on a map.
    const Vec2 to_light = Vec2{-1, 1} * canvas.pixel_m();
    canvas.paint_in(land.field.grown(2 * canvas.pixel_m()), [&](Vec2 place, Colour /*under*/) {
        const float slope =
            (land.terrain.height_at(place) - land.terrain.height_at(place + to_light)) /
            length(to_light);
        if (land.lakes && land.lakes->contains(place)) return colour_of(Barrier::Kind::water);
        const Cover::Vegetation growth = land.cover.at(place);
        const Colour ground =
            growth.is_wood() ? colour_of(Barrier::Kind::tree) : mixed(straw, grass, growth.worth);
        return mixed({}, ground, 1 + std::clamp(slope, -0.35F, 0.35F));
    });
    if (const auto* const fold = world.model().modules.find<Fold>())
        canvas.stroke(fold->centre, fold->centre, fold->radius_m, straw);
    for (const Barrier& barrier : land.barriers.all()) {
        canvas.stroke(barrier.a, barrier.b, std::max(barrier.radius_m, canvas.pixel_m()),
                      colour_of(barrier.kind));
    }
}

void draw_animals(MapCanvas& canvas, const World& world) {
    const View<Reads<col::species, col::alive, col::posture, col::position, col::heading,
                     col::radius_m, col::emotions, col::brain>>
        herd(world.herd());
    const std::vector<Species>& species = world.settings().conditions().species;
    for (const Slot slot : world.herd().by_id()) {
        if (herd[col::posture][slot] == Posture::absent) continue;
        const bool hunts = species[herd[col::species][slot]].diet == Diet::meat;
        const bool lives = herd[col::alive][slot] != 0;
        const Colour coat =
            hunts ? predator : mixed(fleece, fright, 0.8F * herd[col::emotions][fear_row][slot]);
        // An animal is drawn large enough to be seen.
        const float radius_m =
            std::max(herd[col::radius_m][slot], (hunts ? 2.6F : 1.8F) * canvas.pixel_m());
        const Vec2 place = herd[col::position][slot];
        const Vec2 ahead = herd[col::heading][slot] * radius_m;
        const bool is_steered = lives && herd[col::brain][slot] == outside_brain;
        canvas.stroke(place - ahead * 0.7F, place + ahead * 0.7F,
                      radius_m + (is_steered ? 1.5F : 0.5F) * canvas.pixel_m(),
                      is_steered ? steered : carcass);
        canvas.stroke(place - ahead * 0.7F, place + ahead * 0.7F, radius_m, lives ? coat : carcass);
        if (lives)
            canvas.stroke(place + ahead * 1.6F, place + ahead * 1.8F, 0.6F * radius_m, predator);
    }
}

}  // namespace

Picture draw_map(const World& world, int size) {
    MapCanvas canvas(world.state().land->field, size);
    draw_land(canvas, world);
    draw_animals(canvas, world);
    return canvas.finish();
}

std::string png_of(const Picture& picture) {
    std::string png;
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(count));
    };
    if (stbi_write_png_to_func(append, &png, picture.width, picture.height, 3, picture.bytes.data(),
                               0) == 0)
        throw std::bad_alloc();
    return png;
}

}  // namespace skittish::python
