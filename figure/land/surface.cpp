#include "figure/land/surface.hpp"

namespace skittish::figure::land {

void Surface::facet(std::initializer_list<glm::vec3> outline, const Colour& colour) {
    const std::span points(outline);
    const glm::vec3 across = glm::cross(points[1] - points[0], points[2] - points[0]);
    if (glm::length(across) == 0) return;
    const glm::vec3 normal = glm::normalize(across);
    const std::uint32_t first = vertex(points[0], normal, colour);
    for (const glm::vec3& point : points.subspan(1)) {
        const std::uint32_t next = vertex(point, normal, colour);
        if (next > first + 1) corners.insert(corners.end(), {first, next - 1, next});
    }
}

void Surface::add(const Surface& other) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    for (std::size_t i = 0; i < other.positions.size(); ++i)
        vertex(other.positions[i], other.normals[i], other.colours[i]);
    for (const std::uint32_t corner : other.corners) corners.push_back(first + corner);
}

}  // namespace skittish::figure::land
