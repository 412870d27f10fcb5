#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "common/maths/vec.hpp"

/// Outlines, and the places that a herd takes in one. docs/formations.md describes the method.
namespace skittish::shapes {

inline constexpr std::size_t most_corners = 4'000;

/// A simple polygon. It is kept anticlockwise from its westernmost corner, so how it was written
/// changes nothing.
class Polygon {
  public:
    /// Throws InputError, which names no place, if the outline is empty or meets itself.
    explicit Polygon(std::vector<Vec2> corners);

    [[nodiscard]] const std::vector<Vec2>& corners() const { return corners_; }
    [[nodiscard]] double area_m2() const { return area_m2_; }
    [[nodiscard]] Vec2 centroid() const;
    [[nodiscard]] bool contains(Vec2 point) const;
    [[nodiscard]] Vec2 nearest_on_edge(Vec2 point) const;

  private:
    [[nodiscard]] Vec2 corner(std::size_t i) const { return corners_[i % corners_.size()]; }
    void refuse_crossings() const;

    std::vector<Vec2> corners_;
    double area_m2_ = 0;
};

/// `points` must not be empty.
Box bounds_of(std::span<const Vec2> points);
/// Whether the segments ab and cd have a point in common.
bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

/// "0,0 30,0 15,25", or with commas, spaces or semicolons in any other regular pattern. Throws
/// InputError, which names no place.
std::vector<Vec2> parse_points(std::string_view text);

}  // namespace skittish::shapes
