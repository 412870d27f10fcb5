#include "viewer/scene/mesh.hpp"

#include <span>

namespace skittish::viewer {

void Mesh::grid(std::size_t columns, std::size_t rows) {
    const std::size_t first = positions.size() - columns * rows;
    const auto stride = static_cast<std::uint32_t>(columns);
    for (std::size_t row = 0; row + 1 < rows; ++row) {
        for (std::size_t column = 0; column + 1 < columns; ++column) {
            const auto at = static_cast<std::uint32_t>(first + row * columns + column);
            quad(at, at + 1, at + stride + 1, at + stride);
        }
    }
}

void Mesh::facet(std::initializer_list<Vec3> outline, const Colour& colour) {
    const std::span points(outline);
    const Vec3 normal = unit((points[1] - points[0]) ^ (points[2] - points[0]));
    const std::uint32_t first = vertex(points[0], normal, colour);
    for (const Vec3& point : points.subspan(1)) {
        const std::uint32_t next = vertex(point, normal, colour);
        if (next > first + 1) corners.insert(corners.end(), {first, next - 1, next});
    }
}

}  // namespace skittish::viewer
