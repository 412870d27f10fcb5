#include "tests/support/outlines.hpp"

namespace skittish::test {
namespace {

/// Sutherland and Hodgman's clip, to the points that are nearer to `own` than to `other`. The area
/// is right for a concave outline too.
std::vector<Vec2> nearer_part(const std::vector<Vec2>& outline, Vec2 own, Vec2 other) {
    const auto beyond = [&](Vec2 point) { return dot(point - (own + other) * 0.5F, other - own); };
    std::vector<Vec2> part;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        if (beyond(a) <= 0) part.push_back(a);
        if ((beyond(a) <= 0) != (beyond(b) <= 0))
            part.push_back(a + (b - a) * (beyond(a) / (beyond(a) - beyond(b))));
    }
    return part;
}

}  // namespace

const std::vector<std::string>& trial_outlines() {
    static const std::vector<std::string> outlines{
        "-15,-15 15,-15 15,15 -15,15",
        "0,20 4.49,6.18 19.02,6.18 7.27,-2.36 11.76,-16.18 0,-7.64 -11.76,-16.18 -7.27,-2.36 "
        "-19.02,6.18 -4.49,6.18",
        "-15,-15 15,-15 15,-5 -5,-5 -5,15 -15,15"};
    return outlines;
}

double voronoi_variation(const shapes::Polygon& polygon, std::span<const Vec2> points) {
    const double mean_m2 = polygon.area_m2() / static_cast<double>(points.size());
    double squares = 0;
    for (const Vec2 own : points) {
        std::vector<Vec2> cell = polygon.corners();
        for (const Vec2 other : points) {
            if (other != own) cell = nearer_part(cell, own, other);
        }
        double area_m2 = 0;
        for (std::size_t i = 0; i < cell.size(); ++i)
            area_m2 += cross(cell[i] - own, cell[(i + 1) % cell.size()] - own) / 2;
        squares += (area_m2 - mean_m2) * (area_m2 - mean_m2);
    }
    return std::sqrt(squares / static_cast<double>(points.size())) / mean_m2;
}

}  // namespace skittish::test
