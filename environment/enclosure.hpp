#pragma once

#include <optional>
#include <vector>

#include "environment/barriers.hpp"

namespace skittish {

/// The ground that is on the same side of the fences as some centre: its pen, or its part of a
/// divided field. A gap of under 4 m counts as shut, and a fence that can be walked round within
/// the area that is surveyed divides nothing.
///
/// It is found by flooding a grid of points, so its cost does not grow with the area.
class Enclosure {
  public:
    /// Surveys as far as `half_m` from `centre`, with about `points` points. It is empty if the
    /// fences cut off nothing there. The result refers to `fences`.
    static std::optional<Enclosure> round(Vec2 centre, Vec2 half_m, std::size_t points,
                                          const Barriers& fences);

    /// Beyond the survey, this is whatever can be reached from its edge in a straight line.
    [[nodiscard]] bool contains(Vec2 place) const;
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// Roughly, and within the survey.
    [[nodiscard]] float area_m2() const { return area_m2_; }

  private:
    enum class Point : std::uint8_t { by_a_fence, outside, inside };

    Enclosure(Vec2 centre, Vec2 half_m, std::size_t points, const Barriers& fences);

    void flood();
    /// False if it holds every point.
    bool measure();

    [[nodiscard]] Vec2 place_of(int column, int row) const;
    [[nodiscard]] bool has_point(int column, int row) const;
    [[nodiscard]] std::size_t index_at(int column, int row) const;
    [[nodiscard]] bool is_parted(Vec2 from, Vec2 to) const;

    const Barriers* fences_;
    Vec2 centre_;  ///< at column 0 and row 0
    float step_m_;
    int west_, south_, east_, north_;  ///< the outermost columns and rows
    int reach_;                        ///< the most steps from a place to a point that is clear
    std::vector<Point> points_;
    Box bounds_;
    float area_m2_ = 0;
};

}  // namespace skittish
