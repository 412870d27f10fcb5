#include "figure/land/scenery.hpp"

#include "common/os/log.hpp"
#include "figure/model.hpp"

namespace skittish::figure::land {

Mesh mesh_of(const Model& scenario, const Scenery& scenery) {
    Sources sources(scenario.recipe.files);
    return figure::mesh_of(import_scenery(sources, scenery.model, scenery.where));
}

std::map<std::string, Mesh> scenery_meshes(const Model& scenario) {
    if (!scenario.scenery.empty() && !can_import_models()) {
        log::warn("warning: the scenery is left out, since skittish-mesh is not installed");
        return {};
    }
    std::map<std::string, Mesh> meshes;
    for (const Scenery& scenery : scenario.scenery) {
        if (!meshes.contains(scenery.model)) meshes[scenery.model] = mesh_of(scenario, scenery);
    }
    return meshes;
}

Transform placement_of(const Scenery& scenery, const Countryside& ground) {
    return {glm::angleAxis(glm::radians(scenery.heading_degrees), glm::vec3(0, 0, 1)),
            ground.spot(scenery.place, scenery.above_ground_m)};
}

}  // namespace skittish::figure::land
