#include "viewer/scene/sketch.hpp"

namespace skittish::viewer {
namespace {

constexpr float line_softness = 0.7F;

/// Points on a circle, close enough together for it to look round.
std::vector<Vec2> arc_points(Vec2 centre, float radius_m, float from, float to) {
    const int steps =
        2 + static_cast<int>((to - from) / full_turn * (radius_m > 2 ? 56.0F : 24.0F));
    std::vector<Vec2> points;
    for (int i = 0; i <= steps; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(steps);
        points.push_back(centre + direction(mixed(from, to, share)) * radius_m);
    }
    return points;
}

}  // namespace

// A line that runs across the view is foreshortened, so it is laid wider to make up for that.
float Sketch::half_width_m(Vec2 point, Vec2 across, float pixels) const {
    const Vec3 sight = ground_->at(point) - eye_;
    const float foreshortening = std::max((raised(across, 0) ^ unit(sight)).length(), 0.2F);
    return (pixels + 1) / 2 * pixel_radians_ * sight.length() / foreshortening;
}

void Sketch::line(std::span<const Vec2> points, float pixels, const Colour& first,
                  const Colour& last) {
    if (points.size() < 2) return;
    const std::size_t end = points.size() - 1;
    for (std::size_t i = 0; i <= end; ++i) {
        const Vec2 across = left_of(unit(points[std::min(i + 1, end)] - points[i > 0 ? i - 1 : 0]));
        const Vec2 side = across * half_width_m(points[i], across, pixels);
        const Colour colour = mixed(first, last, static_cast<float>(i) / static_cast<float>(end));
        mesh_.vertex(ground_->at(points[i] + side), {1, 0, line_softness}, colour);
        mesh_.vertex(ground_->at(points[i] - side), {-1, 0, line_softness}, colour);
    }
    mesh_.grid(2, points.size());
}

void Sketch::arrow(Vec2 from, Vec2 to, float pixels, const Colour& colour) {
    const Vec2 way = unit(to - from);
    const float head_m =
        std::min(half_width_m(to, left_of(way), pixels) * 5, length(to - from) * 0.45F);
    const Vec2 neck = to - way * head_m;
    line(std::array{from, mixed(from, neck, 0.5F), neck}, pixels, colour, colour);
    const Vec2 barb = left_of(way) * (0.6F * head_m);
    for (const Vec2 corner : {to, neck + barb, neck - barb})
        mesh_.corners.push_back(mesh_.vertex(ground_->at(corner), {0, 0, 1}, colour));
}

void Sketch::arc(Vec2 centre, float radius_m, float from, float to, float pixels,
                 const Colour& colour) {
    line(arc_points(centre, radius_m, from, to), pixels, colour, colour);
}

void Sketch::ring(Vec2 centre, float radius_m, float pixels, const Colour& colour) {
    arc(centre, radius_m, 0, full_turn, pixels, colour);
}

void Sketch::sector(Vec2 centre, float radius_m, float from, float to, const Colour& colour) {
    const std::vector<Vec2> rim = arc_points(centre, radius_m, from, to);
    const std::array shares{0.0F, 0.33F, 0.67F, 1.0F};
    for (const Vec2 point : rim) {
        for (const float share : shares)
            mesh_.vertex(ground_->at(mixed(centre, point, share)), {0, 0, 1}, colour);
    }
    mesh_.grid(shares.size(), rim.size());
}

void Sketch::smudge(Vec2 a, Vec2 b, float radius_m, float softness, const Colour& colour) {
    const Vec2 along = unit(b - a, {1, 0}) * radius_m;
    const auto rung = [&](Vec2 point, float past_end) {
        for (const float side : {1.0F, -1.0F}) {
            mesh_.vertex(ground_->at(point + along * past_end + left_of(along) * side),
                         {side, past_end, softness}, colour);
        }
    };
    const int steps = 1 + static_cast<int>(length(b - a) / 4);
    rung(a, -1);
    for (int i = 0; i <= steps; ++i)
        rung(mixed(a, b, static_cast<float>(i) / static_cast<float>(steps)), 0);
    rung(b, 1);
    mesh_.grid(2, static_cast<std::size_t>(steps) + 3);
}

void Sketch::puff(const Vec3& centre, float radius_m, const Colour& colour) {
    const Vec3 sight = unit(centre - eye_);
    const Vec3 right = unit(sight ^ Vec3(0, 0, 1)) * radius_m;
    const Vec3 up = right ^ sight;
    for (const float y : {-1.0F, 1.0F}) {
        for (const float x : {-1.0F, 1.0F})
            mesh_.vertex(centre + right * x + up * y, {x, y, 1}, colour);
    }
    mesh_.grid(2, 2);
}

}  // namespace skittish::viewer
