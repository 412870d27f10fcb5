#pragma once

#include <array>
#include <vector>

#include "common/maths/vec.hpp"

namespace skittish {

/// The cells of a map that lie over a field. They are the map's own, and are not resampled, so a
/// cell's centre has just the value that the file gives it.
struct Raster {
    /// The factors of 1, x, y, x², xy and y². Over a field, any usual projection is that smooth.
    using Quadratic = std::array<float, 6>;

    /// Where a point of the field is among the cells, whose centres are at whole numbers.
    Quadratic column_of{};
    Quadratic row_of{};
    int columns = 0;
    int rows = 0;
    std::vector<float> values;  ///< row by row

    /// The column and the row, held within the outermost centres.
    [[nodiscard]] Vec2 cell_at(Vec2 point) const;
    /// Bilinear between the four centres round the point.
    [[nodiscard]] float interpolated(Vec2 point) const;
    /// Its place in `values`.
    [[nodiscard]] std::size_t cell_under(Vec2 point) const;
    /// The shorter side of a cell.
    [[nodiscard]] float cell_m() const;

  private:
    [[nodiscard]] std::size_t place_of(int column, int row) const {
        return static_cast<std::size_t>(std::ptrdiff_t{row} * columns + column);
    }
};

}  // namespace skittish
