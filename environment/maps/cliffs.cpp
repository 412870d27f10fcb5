#include "environment/maps/cliffs.hpp"

#include <utility>

namespace skittish {
namespace {

class SteepSquares {
  public:
    SteepSquares(const Terrain& terrain, const Box& field, float steepest) : field_(field) {
        constexpr float most_across = 2048;
        constexpr float narrowest_m = 1;
        const Vec2 size_m = field.size();
        const float side_m = std::max(
            {terrain.resolution_m() / 2, narrowest_m, std::max(size_m.x, size_m.y) / most_across});
        columns_ = floor_to_int(size_m.x / side_m) + 1;
        rows_ = floor_to_int(size_m.y / side_m) + 1;

        const Vec2 square_m = corner(1, 1) - corner(0, 0);
        std::vector<float> north = heights_along(terrain, 0);
        for (int row = 0; row < rows_; ++row) {
            const std::vector<float> south = std::exchange(north, heights_along(terrain, row + 1));
            for (std::size_t west = 0, east = 1; east < south.size(); ++west, ++east) {
                const Vec2 slope{
                    (south[east] - south[west] + north[east] - north[west]) / (2 * square_m.x),
                    (north[west] - south[west] + north[east] - south[east]) / (2 * square_m.y)};
                steep_.push_back(length(slope) > steepest);
            }
        }
    }

    /// Adds the sides of squares that run east, or else north, joined where they are in line.
    void add_edges(bool eastward, std::vector<Edge>& edges) const {
        const auto point = [&](int along, int line) {
            return eastward ? corner(along, line) : corner(line, along);
        };
        // It is 1 if only the square on the left is steep, and -1 if only that on the right is.
        const auto side_at = [&](int along, int line) {
            return eastward ? is_steep(along, line) - is_steep(along, line - 1)
                            : is_steep(line - 1, along) - is_steep(line, along);
        };
        for (int line = 0; line <= (eastward ? rows_ : columns_); ++line) {
            for (int start = 0, end = 1; end <= (eastward ? columns_ : rows_); ++end) {
                const int side = side_at(start, line);
                if (side_at(end, line) == side) continue;
                if (side > 0) edges.push_back({point(start, line), point(end, line)});
                if (side < 0) edges.push_back({point(end, line), point(start, line)});
                start = end;
            }
        }
    }

  private:
    [[nodiscard]] Vec2 corner(int column, int row) const {
        const auto part = [](float low, float high, int number, int count) {
            const float share = static_cast<float>(number) / static_cast<float>(count);
            return number == count ? high : low + (high - low) * share;
        };
        return {part(field_.low.x, field_.high.x, column, columns_),
                part(field_.low.y, field_.high.y, row, rows_)};
    }

    [[nodiscard]] std::vector<float> heights_along(const Terrain& terrain, int row) const {
        std::vector<float> heights_m;
        for (int column = 0; column <= columns_; ++column)
            heights_m.push_back(terrain.height_at(corner(column, row)));
        return heights_m;
    }

    [[nodiscard]] int is_steep(int column, int row) const {
        const bool exists = column >= 0 && column < columns_ && row >= 0 && row < rows_;
        return exists && steep_[static_cast<std::size_t>(std::ptrdiff_t{row} * columns_ + column)]
                   ? 1
                   : 0;
    }

    Box field_;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<bool> steep_;
};

}  // namespace

std::vector<Edge> outline_cliffs(const Terrain& terrain, const Box& field, float steepest) {
    const SteepSquares squares(terrain, field, steepest);
    std::vector<Edge> edges;
    for (const bool eastward : {true, false}) squares.add_edges(eastward, edges);
    return edges;
}

}  // namespace skittish
