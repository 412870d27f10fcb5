#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/maths/vec.hpp"

namespace skittish {

/// A piece of an outline, which has the inside on its left.
struct Edge {
    Vec2 from;
    Vec2 to;
};

std::vector<Edge> edges_of(std::span<const std::vector<Vec2>> lines);

/// The ground within some outlines, which may have holes and may overlap. A grid answers for most
/// points at once, and only one that is near an outline is tested against the edges.
class Area {
  public:
    /// The edges must form closed outlines, but may come in any order.
    explicit Area(std::vector<Edge> edges);

    [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// Ground on which outlines overlap counts once for each.
    [[nodiscard]] double size_m2() const;
    [[nodiscard]] bool contains(Vec2 point) const;
    /// A point in the area or near it, for chances that are uniform in [0, 1). Those points that
    /// the area contains are spread evenly over it.
    [[nodiscard]] Vec2 candidate(const std::array<float, 4>& chance) const;

  private:
    enum class Cell : std::uint8_t { outside, inside, crossed };

    [[nodiscard]] std::size_t column_at(float x) const;
    [[nodiscard]] std::size_t row_at(float y) const;
    [[nodiscard]] Vec2 point_in(std::size_t cell, Vec2 shares) const;
    [[nodiscard]] bool is_wound_round(Vec2 point) const;
    void add_to_grid(std::uint32_t edge);

    std::vector<Edge> edges_;
    Box bounds_;
    std::size_t side_ = 1;  ///< of the grid, in cells
    Vec2 cell_m_;
    Vec2 cells_per_m_;
    std::vector<Cell> cells_;
    std::vector<std::uint32_t> cells_in_use_;
    std::vector<std::vector<std::uint32_t>> edges_by_row_;
};

}  // namespace skittish
