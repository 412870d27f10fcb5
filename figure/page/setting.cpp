#include "figure/page/setting.hpp"

#include <ranges>

#include "figure/land/scenery.hpp"
#include "figure/land/water.hpp"
#include "world/modules/herding/herding.hpp"
#include "world/modules/ring/ring.hpp"

namespace skittish::figure::page {
namespace {

using land::Props;

// What these take once they are packed, as measured on the shipped scenarios.
constexpr float bytes_per_ground_square = 4;
constexpr std::size_t bytes_per_prop_vertex = 5;
constexpr std::size_t most_casters = 5'000;

/// Some of the places where animals stand.
std::vector<Vec2> haunts_in(const Motion& motion) {
    constexpr std::size_t most_looks = 30;  // at stills, and at animals in each
    std::vector<Vec2> haunts;
    const std::vector<Still>& stills = motion.stills();
    for (std::size_t number = 0; number < stills.size(); number += 1 + stills.size() / most_looks) {
        const Still& still = stills[number];
        for (std::size_t row = 0; row < still.ids.size();
             row += 1 + still.ids.size() / most_looks) {
            haunts.push_back({static_cast<float>(motion.at(still, row, Motion::Value::x)),
                              static_cast<float>(motion.at(still, row, Motion::Value::y))});
        }
    }
    return haunts;
}

std::vector<const land::Surface*> nearest_first(const Props& props,
                                                const std::vector<Vec2>& haunts) {
    std::multimap<float, const land::Surface*> by_distance;
    for (const auto& [tile, surface] : props.tiles()) {
        const Vec2 middle =
            Vec2{static_cast<float>(tile.column) + 0.5F, static_cast<float>(tile.row) + 0.5F} *
            Props::tile_m;
        float nearest_m = std::numeric_limits<float>::max();
        for (const Vec2 haunt : haunts) nearest_m = std::min(nearest_m, length(haunt - middle));
        // Barriers explain where animals go, and trees seldom do.
        by_distance.emplace(nearest_m * (tile.kind == Props::Kind::tree ? 1 : 0.1F), &surface);
    }
    std::vector<const land::Surface*> tiles;
    for (const auto& [distance, surface] : by_distance) tiles.push_back(surface);
    return tiles;
}

Json packed_casters(const Props& props) {
    Numbers numbers(0.05);
    for (const auto& [a, b, a_height_m, b_height_m, radius_m] :
         props.casters() | std::views::take(most_casters)) {
        for (const float value : {a.x, a.y, a_height_m, b.x, b.y, b_height_m, radius_m})
            numbers.add(value);
    }
    return numbers.packed();
}

Json rings_in(const Bag& modules) {
    Json rings = Json::array();
    const auto add = [&](const char* name, const auto* disc) {
        if (disc)
            rings.push_back({{"name", name},
                             {"x", disc->centre.x},
                             {"y", disc->centre.y},
                             {"radius", disc->radius_m}});
    };
    add("the fold", modules.find<Fold>());
    add("the ring", modules.find<Ring>());
    return rings;
}

Json packed_scenery(const Model& scenario, const land::Countryside& ground, MeshPacker& meshes) {
    Json models = Json::array();
    for (const auto& [key, mesh] : land::scenery_meshes(scenario)) {
        Json places = Json::array();
        float largest = 0;
        for (const Scenery& scenery : scenario.scenery) {
            if (scenery.model != key) continue;
            const auto [turn, at] = land::placement_of(scenery, ground);
            places.push_back({{"at", {at.x, at.y, at.z}},
                              {"turn", {turn.x, turn.y, turn.z, turn.w}},
                              {"scale", scenery.scale}});
            largest = std::max(largest, scenery.scale);
        }
        models.push_back(
            {{"mesh", meshes.packed(mesh, 0.002 / largest)}, {"places", std::move(places)}});
    }
    return models;
}

}  // namespace

Setting setting_of(const Model& scenario, const land::Countryside& ground, const Props& props,
                   const Motion& motion, std::size_t most_bytes, MeshPacker& meshes) {
    Setting setting;
    land::Surface standing;
    for (const land::Surface* const tile : nearest_first(props, haunts_in(motion))) {
        if ((standing.positions.size() + tile->positions.size()) * bytes_per_prop_vertex >
            most_bytes * 3 / 4) {
            setting.has_every_prop = false;
            break;
        }
        standing.add(*tile);
    }
    // A square field has half as many squares as the square of those along its diagonal.
    const float most_across =
        std::min(std::sqrt(static_cast<float>(most_bytes) / 2 / bytes_per_ground_square),
                 scenario.land.site ? 600.0F : 256.0F);
    const auto [low, high] = scenario.land.field;
    setting.packed = {{"field", {low.x, low.y, high.x, high.y}},
                      {"ground", packed_surface(ground.surface(land::Extent::horizon, most_across),
                                                Normals::kept)},
                      {"water", packed_surface(water_on(ground), Normals::kept)},
                      {"props", packed_surface(standing, Normals::left_out)},
                      {"casters", packed_casters(props)},
                      {"rings", rings_in(scenario.modules)},
                      {"scenery", packed_scenery(scenario, ground, meshes)}};
    return setting;
}

}  // namespace skittish::figure::page
