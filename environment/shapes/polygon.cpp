#include "environment/shapes/polygon.hpp"

#include <fmt/core.h>

#include <array>
#include <limits>

#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish::shapes {
namespace {

/// Twice the area of the triangle abc, and positive if it runs anticlockwise.
double twice_area(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

[[noreturn]] void refuse_points(std::string_view found) {
    throw InputError(fmt::format(
        "expected points such as 0,0 30,0 15,25.5, in metres and with a point for decimals; {}",
        found));
}

}  // namespace

Polygon::Polygon(std::vector<Vec2> corners) : corners_(std::move(corners)) {
    corners_.erase(std::ranges::unique(corners_).begin(), corners_.end());
    if (corners_.size() > 1 && corners_.front() == corners_.back()) corners_.pop_back();
    if (corners_.size() < 3 || corners_.size() > most_corners) {
        throw InputError(fmt::format("expected an outline of 3 to {} different points, found {}",
                                     most_corners, corners_.size()));
    }
    if (std::ranges::all_of(corners_,
                            [this](Vec2 p) { return twice_area(corner(0), corner(1), p) == 0; }))
        throw InputError("expected an outline with an inside, but its points are in one line");
    refuse_crossings();

    std::ranges::rotate(corners_, std::ranges::min_element(
                                      corners_, {}, [](Vec2 p) { return std::pair(p.x, p.y); }));
    if (twice_area(corners_.back(), corner(0), corner(1)) < 0)
        std::reverse(corners_.begin() + 1, corners_.end());
    for (std::size_t i = 1; i + 1 < corners_.size(); ++i)
        area_m2_ += twice_area(corner(0), corner(i), corner(i + 1)) / 2;
}

void Polygon::refuse_crossings() const {
    const std::size_t count = corners_.size();
    for (std::size_t i = 0; i < count; ++i) {
        // An edge shares a corner with the one before and the one after.
        for (std::size_t j = i + 2; j < (i == 0 ? count - 1 : count); ++j) {
            if (!segments_meet(corner(i), corner(i + 1), corner(j), corner(j + 1))) continue;
            const auto edge = [this](std::size_t from) {
                return fmt::format("from {:g},{:g} to {:g},{:g}", corner(from).x, corner(from).y,
                                   corner(from + 1).x, corner(from + 1).y);
            };
            throw InputError(fmt::format(
                "expected an outline that does not cross itself, but the edge {} meets that {}",
                edge(i), edge(j)));
        }
    }
}

Vec2 Polygon::centroid() const {
    Vec2 offset;
    for (std::size_t i = 1; i + 1 < corners_.size(); ++i) {
        const double share = twice_area(corner(0), corner(i), corner(i + 1)) / (2 * area_m2_);
        offset = offset + ((corner(i) - corner(0)) + (corner(i + 1) - corner(0))) *
                              static_cast<float>(share / 3);
    }
    return corner(0) + offset;
}

bool Polygon::contains(Vec2 point) const {
    bool inside = false;
    Vec2 a = corners_.back();
    for (const Vec2 b : corners_) {
        if ((a.y > point.y) != (b.y > point.y) && (twice_area(a, b, point) > 0) == (b.y > a.y))
            inside = !inside;
        a = b;
    }
    return inside;
}

Vec2 Polygon::nearest_on_edge(Vec2 point) const {
    Vec2 nearest;
    float nearest_m2 = std::numeric_limits<float>::infinity();
    Vec2 a = corners_.back();
    for (const Vec2 b : corners_) {
        const float along = dot(point - a, b - a) / std::max(length_squared(b - a), 1e-30F);
        const Vec2 foot = a + (b - a) * std::clamp(along, 0.0F, 1.0F);
        if (length_squared(point - foot) < nearest_m2) {
            nearest_m2 = length_squared(point - foot);
            nearest = foot;
        }
        a = b;
    }
    return nearest;
}

Box bounds_of(std::span<const Vec2> points) {
    Box bounds = Box::around(points.front());
    for (const Vec2 point : points) bounds = bounds.joined(Box::around(point));
    return bounds;
}

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return Box::around(a, b).meets(Box::around(c, d)) &&
           twice_area(a, b, c) * twice_area(a, b, d) <= 0 &&
           twice_area(c, d, a) * twice_area(c, d, b) <= 0;
}

std::vector<Vec2> parse_points(std::string_view text) {
    constexpr std::string_view separators = ",; \t\r\n";
    std::vector<float> numbers;
    // What stands within a point, and between two. "0,5,2 3,1" would otherwise pass unnoticed.
    std::array<std::string, 2> pattern;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find_first_of(separators));
        const auto number = parse_number(word);
        if (!number || std::abs(*number) > limits::reach_m)
            refuse_points(fmt::format("found \"{}\"", excerpt(word.empty() ? text : word)));
        text.remove_prefix(word.size());
        const std::string_view gap = text.substr(0, text.find_first_not_of(separators));
        text.remove_prefix(gap.size());

        std::string& usual = pattern.at(numbers.size() % 2);
        if (numbers.size() < 2) usual = trimmed(gap);
        if (usual != trimmed(gap) && !text.empty())
            refuse_points(fmt::format("the pattern changes at point {}", numbers.size() / 2 + 1));
        numbers.push_back(static_cast<float>(*number + 0.0));
    }
    if (numbers.size() % 2 != 0) refuse_points("the last has no y");
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        points.push_back({numbers[i], numbers[i + 1]});
    return points;
}

}  // namespace skittish::shapes
