#include "figure/glb/landscape.hpp"

#include "figure/land/props.hpp"
#include "figure/land/water.hpp"
#include "world/modules/bamuva/bamuva.hpp"

namespace skittish::figure::glb {
namespace {

constexpr float most_ground_squares = 300;

Mesh plain_mesh(const land::Surface& surface, float lift_m = 0) {
    Mesh mesh{.corners = surface.corners, .patches = {{.count = surface.corners.size()}}};
    for (std::size_t i = 0; i < surface.positions.size(); ++i)
        mesh.vertices.push_back(
            {surface.positions[i] + glm::vec3(0, 0, lift_m), surface.colours[i], 0});
    return mesh;
}

}  // namespace

std::vector<LandPart> land_parts(const Model& scenario, const land::Countryside& ground) {
    std::vector<LandPart> parts{
        {"ground", plain_mesh(ground.surface(land::Extent::field, most_ground_squares))}};
    // Water follows the true terrain, which the ground's squares cut across, so it is laid a little
    // high.
    const float square_m = length(scenario.land.field.size()) / most_ground_squares;
    const float lift_m = 0.03F + (scenario.land.terrain.flat() ? 0 : 0.05F * square_m);
    parts.push_back({"water", plain_mesh(without_banks(water_on(ground)), lift_m), true});

    const land::Props props(ground, beacons_in(scenario.modules), land::Extent::field);
    std::array<land::Surface, land::Props::kind_names.size()> kinds;
    for (const auto& [tile, surface] : props.tiles()) kinds.at(index(tile.kind)).add(surface);
    for (std::size_t kind = 0; kind < kinds.size(); ++kind)
        parts.push_back(
            {std::string(land::Props::kind_names.at(kind)), plain_mesh(kinds.at(kind))});
    parts.push_back({"gates", plain_mesh(props.gates(scenario.settings.conditions().gates))});
    std::erase_if(parts, [](const LandPart& part) { return part.mesh.corners.empty(); });
    return parts;
}

}  // namespace skittish::figure::glb
