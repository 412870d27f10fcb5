#pragma once

#include "figure/land/surface.hpp"
#include "figure/mesh.hpp"
#include "figure/page/numbers.hpp"

namespace skittish::figure::page {

/// Packs meshes as web/meshes.js reads them. Those that have one texture share it.
class MeshPacker {
  public:
    /// `unit_m` is what the vertices' places are rounded to.
    [[nodiscard]] Json packed(const Mesh& mesh, double unit_m);
    /// Of all the meshes so far, by their number in a patch.
    [[nodiscard]] Json textures() const;

  private:
    std::vector<std::shared_ptr<const Texture>> textures_;
};

/// The page works out flat faces' normals by itself, so only some surfaces need theirs.
enum class Normals : std::uint8_t { left_out, kept };
Json packed_surface(const land::Surface& surface, Normals normals);

}  // namespace skittish::figure::page
