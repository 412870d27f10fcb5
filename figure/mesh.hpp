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
        glm::vec2 texel{};
    };
    /// A run of `corners` that has one texture, or none.
    struct Patch {
        std::shared_ptr<const Texture> texture;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> corners;  ///< three a triangle, anticlockwise from outside
    std::vector<Patch> patches;

    [[nodiscard]] std::size_t triangles() const { return corners.size() / 3; }
};

/// Its models must have been imported.
Mesh mesh_of(const Figure& figure, Detail detail);
/// Of a model that stands alone.
Mesh mesh_of(const std::vector<Triangle>& triangles);

}  // namespace skittish::figure
