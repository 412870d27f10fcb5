#pragma once

#include <cstdint>
#include <vector>

#include "figure/figure.hpp"

namespace skittish::figure {

/// A figure's surface at rest. It has no normals, since faces are drawn flat.
struct Mesh {
    struct Vertex {
        glm::vec3 at;
        Colour colour;
        JointIndex joint;
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> corners;  ///< three a triangle, anticlockwise from outside

    [[nodiscard]] std::size_t triangles() const { return corners.size() / 3; }
};

/// Its models must have been imported.
Mesh mesh_of(const Figure& figure, Detail detail);

}  // namespace skittish::figure
