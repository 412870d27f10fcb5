#include "figure/page/meshes.hpp"

#include "common/text.hpp"

namespace skittish::figure::page {
namespace {

constexpr double colour_unit = 1.0 / 127;
constexpr int longest_side_px = 512;

Json packed_corners(const std::vector<std::uint32_t>& corners) {
    return Numbers(1, {corners.begin(), corners.end()}).packed();
}

}  // namespace

Json MeshPacker::packed(const Mesh& mesh, double unit_m) {
    Numbers joints;
    for (const Mesh::Vertex& vertex : mesh.vertices) joints.add(vertex.joint);
    Json patches = Json::array();
    for (const auto& [texture, first, count] : mesh.patches) {
        patches.push_back({{"first", first},
                           {"count", count},
                           {"texture", texture ? Json(intern(textures_, texture)) : Json()}});
    }
    return {{"positions", packed_vectors(mesh.vertices, unit_m, &Mesh::Vertex::at)},
            {"colours", packed_vectors(mesh.vertices, colour_unit, &Mesh::Vertex::colour)},
            {"texels", packed_vectors(mesh.vertices, 0.25 / longest_side_px, &Mesh::Vertex::texel)},
            {"joints", joints.packed()},
            {"corners", packed_corners(mesh.corners)},
            {"patches", std::move(patches)}};
}

Json MeshPacker::textures() const {
    Json all = Json::array();
    for (const auto& texture : textures_) {
        const Pixels small = texture->pixels.shrunk_to(longest_side_px);
        all.push_back({{"width", small.width},
                       {"height", small.height},
                       {"rgba", packed_vectors(small.rgba, 1, std::identity{})}});
    }
    return all;
}

Json packed_surface(const land::Surface& surface, Normals normals) {
    Json packed{{"positions", packed_vectors(surface.positions, 0.02, std::identity{})},
                {"colours", packed_vectors(surface.colours, colour_unit, std::identity{})},
                {"corners", packed_corners(surface.corners)}};
    if (normals == Normals::kept)
        packed["normals"] = packed_vectors(surface.normals, 0.02, std::identity{});
    return packed;
}

}  // namespace skittish::figure::page
