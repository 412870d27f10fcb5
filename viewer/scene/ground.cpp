#include "viewer/scene/ground.hpp"

#include "viewer/scene/noise.hpp"

namespace skittish::viewer {
namespace {

/// Scripted animals may come from outside the fence, so the ground stays true for this far.
constexpr float downs_begin_m = 70;

float outside_by(const Box& field, Vec2 point) { return length(point - field.nearest(point)); }

/// Even steps from `low` to `high`, and ever longer ones for `margin_m` on either side.
std::vector<float> grid_lines(float low, float high, float step_m, float margin_m) {
    const int steps = std::max(static_cast<int>((high - low) / step_m), 1);
    std::vector<float> lines;
    for (int i = 0; i <= steps; ++i)
        lines.push_back(mixed(low, high, static_cast<float>(i) / static_cast<float>(steps)));
    while (lines.back() < high + margin_m) {
        step_m *= 1.28F;
        lines.insert(lines.begin(), lines.front() - step_m);
        lines.push_back(lines.back() + step_m);
    }
    return lines;
}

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

float Ground::height_at(Vec2 point) const {
    const float true_m = land_->terrain.height_at(point);
    const float beyond_m = outside_by(land_->field, point) - downs_begin_m;
    if (!land_->fenced || land_->site || beyond_m <= 0) return true_m;
    const float swell = noise(point * (1.0F / 170)).r() - 0.45F;
    const float downs = noise(point * (1.0F / 520)).g();
    return true_m + 16 * swell * smoothstep(0, 160, beyond_m) +
           120 * downs * downs * smoothstep(150, 1300, beyond_m);
}

float Ground::margin_m() const { return std::max(2500.0F, length(land_->field.size())); }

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

Colour Ground::colour_at(Vec2 point) const {
    const float lushness =
        0.6F * noise(point * (1.0F / 23)).b() + 0.4F * noise(point * (1.0F / 7)).a();
    const Colour pasture = mixed(rgb(0x7A9C45), rgb(0x55863C), smoothstep(0.2F, 0.8F, lushness));
    const Colour country = mixed(rgb(0x4C7A3C), rgb(0x98A354), noise(point * (1.0F / 110)).b());
    return mixed(covered(pasture, point), country,
                 smoothstep(0, 25, outside_by(land_->field, point)));
}

Colour Ground::covered(const Colour& pasture, Vec2 point) const {
    const bool is_lake = land_->lakes && land_->lakes->contains(point);
    if (land_->barriers.is_closed(point) && !is_lake) return rgb(0x8A877E);
    const Cover::Vegetation growth = land_->cover.at(point);
    if (growth.is_wood()) return mixed(pasture, rgb(0x34502C), 0.75F);
    const Colour poor = mixed(rgb(0x9A8B70), rgb(0xA3A05C), smoothstep(0, 0.3F, growth.worth));
    return mixed(poor, pasture, square(growth.worth));
}

Mesh Ground::surface() const {
    const Box& field = land_->field;
    const float cell_m = land_->terrain.resolution_m();
    float wanted_m = land_->terrain.flat() ? 4 : 1.5F * cell_m;
    // A map's cells do not line up with the mesh, so each needs several of its squares.
    if (land_->site) wanted_m = land_->terrain.flat() ? 2 : std::min(cell_m / 2, 2.0F);
    const float most_across = land_->site ? 900 : 256;
    const float step_m =
        std::max(std::clamp(wanted_m, 0.25F, 4.0F), length(field.size()) / most_across);
    const std::vector<float> xs = grid_lines(field.low.x, field.high.x, step_m, margin_m());
    const std::vector<float> ys = grid_lines(field.low.y, field.high.y, step_m, margin_m());
    Mesh mesh;
    for (const float y : ys) {
        for (const float x : xs) {
            // Slopes are lit as if half as steep again, or gentle hills would not show.
            const Vec3 normal(height_at({x - step_m, y}) - height_at({x + step_m, y}),
                              height_at({x, y - step_m}) - height_at({x, y + step_m}),
                              2 * step_m / 1.5F);
            // Beyond a map, its last heights are drawn out into furrows, which should not be lit.
            const float unlit = land_->site ? smoothstep(0, 20, outside_by(field, {x, y})) : 0;
            mesh.vertex(at({x, y}), mixed(unit(normal), Vec3(0, 0, 1), unlit), colour_at({x, y}));
        }
    }
    mesh.grid(xs.size(), ys.size());
    return mesh;
}

Mesh Ground::tufts(Vec2 centre, const Grass* grass, const GrassSettings& sward) const {
    constexpr float spacing_m = 0.9F;
    constexpr int reach = static_cast<int>(tuft_reach_m / spacing_m) + 1;
    const int middle_column = floor_to_int(centre.x / spacing_m);
    const int middle_row = floor_to_int(centre.y / spacing_m);
    Mesh mesh;
    for (int row = middle_row - reach; row <= middle_row + reach; ++row) {
        for (int column = middle_column - reach; column <= middle_column + reach; ++column) {
            const auto [east, north, size, kind] = dice(column, row);
            const Vec2 place =
                Vec2{static_cast<float>(column) + east, static_cast<float>(row) + north} *
                spacing_m;
            if (length(place - centre) > tuft_reach_m || !land_->barriers.has_room(place, 0.3F))
                continue;
            const bool known = grass != nullptr && land_->field.contains(place);
            const float standing = square(known ? grass->at(sward, place) : sward.cover);
            if (standing < 0.1F || land_->cover.at(place).worth == 0) continue;

            const Vec3 root = at(place);
            const float height_m = (0.11F + 0.2F * size * size) * standing;
            const Colour foot = colour_at(place) * 0.8F;
            for (const float share : {0.0F, 1.0F / 3, 2.0F / 3}) {
                const Vec2 way = direction(full_turn * (share + east));
                add_blade(mesh, root, left_of(way) * 0.035F,
                          raised(way * (0.55F * height_m), height_m * (1.2F - 0.5F * share)), foot,
                          mixed(foot, rgb(0xC3D67A), 0.7F));
            }
            if (kind < 0.12F * noise(place * 0.1F).r() && standing > 0.8F)
                add_flower(mesh, root, 1.2F * height_m, rgb(north < 0.6F ? 0xF4F2E6 : 0xF2D851));
        }
    }
    return mesh;
}

}  // namespace skittish::viewer
