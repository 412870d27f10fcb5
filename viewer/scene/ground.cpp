#include "viewer/scene/ground.hpp"

#include "figure/land/noise.hpp"

namespace skittish::viewer {
namespace {

void add_blade(Mesh& mesh, const Vec3& root, Vec2 side, const Vec3& tip, const Colour& foot,
               const Colour& top) {
    mesh.corners.insert(mesh.corners.end(), {mesh.vertex(root, raised(side, 0), foot),
                                             mesh.vertex(root, raised(side * -1, 0), foot),
                                             mesh.vertex(root, tip, top)});
}

void add_flower(Mesh& mesh, const Vec3& root, float height_m, const Colour& colour) {
    for (const Vec2 way : {Vec2{0.035F, 0}, Vec2{0, 0.035F}}) {
        mesh.quad(mesh.vertex(root, raised(way, height_m), colour),
                  mesh.vertex(root, {0, 0, height_m + 0.025F}, colour),
                  mesh.vertex(root, raised(way * -1, height_m), colour),
                  mesh.vertex(root, {0, 0, height_m - 0.025F}, colour));
    }
}

}  // namespace

std::optional<Vec2> Ground::hit(const Ray& ray) const {
    const auto under = [&](float distance_m) {
        const Vec3 point = ray.from + ray.way * distance_m;
        return point.z() <= height_at(in_plan(point));
    };
    float near_m = 0;
    float far_m = 0.5F;
    while (!under(far_m)) {
        if (far_m > 2 * margin_m()) return std::nullopt;
        near_m = far_m;
        far_m = far_m * 1.02F + 0.25F;
    }
    for (int halving = 0; halving < 16; ++halving) {
        const float middle_m = (near_m + far_m) / 2;
        (under(middle_m) ? far_m : near_m) = middle_m;
    }
    return in_plan(ray.from + ray.way * far_m);
}

Mesh Ground::tufts(Vec2 centre, const Grass* grass, const GrassSettings& sward) const {
    constexpr float spacing_m = 0.9F;
    constexpr int reach = static_cast<int>(tuft_reach_m / spacing_m) + 1;
    const int middle_column = floor_to_int(centre.x / spacing_m);
    const int middle_row = floor_to_int(centre.y / spacing_m);
    Mesh mesh;
    for (int row = middle_row - reach; row <= middle_row + reach; ++row) {
        for (int column = middle_column - reach; column <= middle_column + reach; ++column) {
            const auto [east, north, size, kind] = figure::land::dice(column, row);
            const Vec2 place =
                Vec2{static_cast<float>(column) + east, static_cast<float>(row) + north} *
                spacing_m;
            if (length(place - centre) > tuft_reach_m || !land().barriers.has_room(place, 0.3F))
                continue;
            const bool known = grass != nullptr && land().field.contains(place);
            const float standing = square(known ? grass->at(sward, place) : sward.cover);
            if (standing < 0.1F || land().cover.at(place).worth == 0) continue;

            const Vec3 root = at(place);
            const float height_m = (0.11F + 0.2F * size * size) * standing;
            const Colour foot = opaque(colour_at(place) * 0.8F);
            for (const float share : {0.0F, 1.0F / 3, 2.0F / 3}) {
                const Vec2 way = direction(full_turn * (share + east));
                add_blade(mesh, root, left_of(way) * 0.035F,
                          raised(way * (0.55F * height_m), height_m * (1.2F - 0.5F * share)), foot,
                          mixed(foot, rgb(0xC3D67A), 0.7F));
            }
            if (kind < 0.12F * figure::land::noise(place * 0.1F).r && standing > 0.8F)
                add_flower(mesh, root, 1.2F * height_m, rgb(north < 0.6F ? 0xF4F2E6 : 0xF2D851));
        }
    }
    return mesh;
}

}  // namespace skittish::viewer
