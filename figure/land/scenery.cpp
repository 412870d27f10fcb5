#include "figure/land/scenery.hpp"

#include "common/os/log.hpp"
#include "figure/model.hpp"

namespace skittish::figure::land {
namespace {

bool is_on_disk(const std::string& key, const std::string& bytes) {
    std::error_code absent;
    Sources disk;
    return std::filesystem::file_size(key, absent) == bytes.size() &&
           disk.open(key, {}).bytes == bytes;
}

/// Not every recording has a model's materials, so they are read from beside the model itself, if
/// that is still there and unchanged.
Mesh scenery_mesh(const Model& scenario, const Scenery& scenery) {
    Sources sources(scenario.recipe.files);
    if (is_on_disk(scenery.model, scenario.recipe.files.at(scenery.model))) {
        sources = Sources();
        for (const auto& [key, bytes] : scenario.recipe.files) sources.provide(key, bytes);
    }
    return mesh_of(import_scenery(sources, scenery.model, scenery.where));
}

}  // namespace

std::map<std::string, Mesh> scenery_meshes(const Model& scenario) {
    if (!scenario.scenery.empty() && !can_import_models()) {
        log::warn("warning: the scenery is left out, since skittish-mesh is not installed");
        return {};
    }
    std::map<std::string, Mesh> meshes;
    for (const Scenery& scenery : scenario.scenery) {
        if (!meshes.contains(scenery.model))
            meshes[scenery.model] = scenery_mesh(scenario, scenery);
    }
    return meshes;
}

Transform placement_of(const Scenery& scenery, const Countryside& ground) {
    return {glm::angleAxis(glm::radians(scenery.heading_degrees), glm::vec3(0, 0, 1)),
            ground.spot(scenery.place, scenery.above_ground_m)};
}

}  // namespace skittish::figure::land
