#include "figure/land/countryside.hpp"

#include "figure/land/noise.hpp"

namespace skittish::figure::land {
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

}  // namespace

float Countryside::height_at(Vec2 point) const {
    const float true_m = land_->terrain.height_at(point);
    const float beyond_m = outside_by(land_->field, point) - downs_begin_m;
    if (!land_->fenced || land_->site || beyond_m <= 0) return true_m;
    const float swell = noise(point * (1.0F / 170)).r - 0.45F;
    const float downs = noise(point * (1.0F / 520)).g;
    return true_m + 16 * swell * smoothstep(0, 160, beyond_m) +
           120 * downs * downs * smoothstep(150, 1300, beyond_m);
}

float Countryside::margin_m() const { return std::max(2500.0F, length(land_->field.size())); }

Colour Countryside::colour_at(Vec2 point) const {
    const float lushness = 0.6F * noise(point * (1.0F / 23)).b + 0.4F * noise(point * (1.0F / 7)).a;
    const Colour pasture = mixed(rgb(0x7A9C45), rgb(0x55863C), smoothstep(0.2F, 0.8F, lushness));
    // Round a vast field the ground's squares are long, and would draw small patches out into
    // streaks.
    const float patch_m = std::max(110.0F, length(land_->field.size()) / 10);
    const Colour country = mixed(rgb(0x4C7A3C), rgb(0x98A354), noise(point * (1 / patch_m)).b);
    return mixed(covered(pasture, point), country,
                 smoothstep(0, 25, outside_by(land_->field, point)));
}

Colour Countryside::covered(const Colour& pasture, Vec2 point) const {
    const bool is_lake = land_->lakes && land_->lakes->contains(point);
    if (land_->barriers.is_closed(point) && !is_lake) return rgb(0x8A877E);
    const Cover::Vegetation growth = land_->cover.at(point);
    if (growth.is_wood()) return mixed(pasture, rgb(0x34502C), 0.75F);
    const Colour poor = mixed(rgb(0x9A8B70), rgb(0xA3A05C), smoothstep(0, 0.3F, growth.worth));
    return mixed(poor, pasture, square(growth.worth));
}

Surface Countryside::surface(Extent extent, float most_across) const {
    const Box& field = land_->field;
    const float cell_m = land_->terrain.resolution_m();
    float wanted_m = land_->terrain.flat() ? 4 : 1.5F * cell_m;
    // A map's cells do not line up with the mesh, so each needs several of its squares.
    if (land_->site) wanted_m = land_->terrain.flat() ? 2 : std::min(cell_m / 2, 2.0F);
    const float beyond_m = extent == Extent::horizon ? margin_m() : 0;
    const float step_m =
        std::max(std::clamp(wanted_m, 0.25F, 4.0F), length(field.size()) / most_across);
    const std::vector<float> xs = grid_lines(field.low.x, field.high.x, step_m, beyond_m);
    const std::vector<float> ys = grid_lines(field.low.y, field.high.y, step_m, beyond_m);
    Surface mesh;
    for (const float y : ys) {
        for (const float x : xs) {
            // Slopes are lit as if half as steep again, or gentle hills would not show.
            const glm::vec3 normal(height_at({x - step_m, y}) - height_at({x + step_m, y}),
                                   height_at({x, y - step_m}) - height_at({x, y + step_m}),
                                   2 * step_m / 1.5F);
            // Beyond a map, its last heights are drawn out into furrows, which should not be lit.
            const float unlit = land_->site ? smoothstep(0, 20, outside_by(field, {x, y})) : 0;
            mesh.vertex(spot({x, y}), mixed(glm::normalize(normal), glm::vec3(0, 0, 1), unlit),
                        colour_at({x, y}));
        }
    }
    mesh.grid(xs.size(), ys.size());
    return mesh;
}

}  // namespace skittish::figure::land
