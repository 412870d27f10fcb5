#include "environment/maps/raster.hpp"

namespace skittish {

Vec2 Raster::cell_at(Vec2 point) const {
    const auto along = [point](const Quadratic& factors, int count) {
        const auto [x, y] = point;
        const float cell = factors[0] + x * (factors[1] + x * factors[3] + y * factors[4]) +
                           y * (factors[2] + y * factors[5]);
        return std::clamp(cell, 0.0F, static_cast<float>(count - 1));
    };
    return {along(column_of, columns), along(row_of, rows)};
}

float Raster::interpolated(Vec2 point) const {
    const Vec2 cell = cell_at(point);
    const auto column = static_cast<int>(cell.x);
    const auto row = static_cast<int>(cell.y);
    const auto along = [&](int in_row) {
        const float first = values[place_of(column, in_row)];
        return first + (values[place_of(std::min(column + 1, columns - 1), in_row)] - first) *
                           (cell.x - static_cast<float>(column));
    };
    const float first = along(row);
    return first +
           (along(std::min(row + 1, rows - 1)) - first) * (cell.y - static_cast<float>(row));
}

std::size_t Raster::cell_under(Vec2 point) const {
    const Vec2 cell = cell_at(point);
    return place_of(floor_to_int(cell.x + 0.5F), floor_to_int(cell.y + 0.5F));
}

float Raster::cell_m() const {
    return 1 /
           std::max({length({column_of[1], column_of[2]}), length({row_of[1], row_of[2]}), 1e-6F});
}

}  // namespace skittish
