#include "viewer/overlays/scent.hpp"

#include "viewer/overlays/palette.hpp"
#include "viewer/scene/sketch.hpp"

namespace skittish::viewer {
namespace {

// Strengths are multiples of the weakest scent that a nose can detect.
constexpr float faintest_sample = 0.002F;
constexpr float faintest_shown = 0.1F;

constexpr float finest_step_m = 0.5F;
constexpr float most_steps = 128;
constexpr std::size_t most_puffs = 200;

/// Points that cover a box. They keep to one lattice as the box changes, so edges do not crawl.
struct Lattice {
    float step_m;
    Vec2 origin;
    std::size_t columns;
    std::size_t rows;

    explicit Lattice(const Box& box)
        : step_m(std::exp2(std::ceil(std::log2(
              std::max({box.size().x / most_steps, box.size().y / most_steps, finest_step_m}))))),
          origin(Vec2{std::floor(box.low.x / step_m), std::floor(box.low.y / step_m)} * step_m),
          columns(static_cast<std::size_t>(box.size().x / step_m) + 3),
          rows(static_cast<std::size_t>(box.size().y / step_m) + 3) {}

    [[nodiscard]] Vec2 point(std::size_t column, std::size_t row) const {
        return origin + Vec2{static_cast<float>(column), static_cast<float>(row)} * step_m;
    }
    /// How many of `count` lines come before `offset_m`.
    [[nodiscard]] std::size_t lines_before(float offset_m, std::size_t count) const {
        return static_cast<std::size_t>(
            std::clamp(std::ceil(offset_m / step_m), 0.0F, static_cast<float>(count)));
    }
};

float strongest(const Vec3& strengths) {
    return std::max({strengths.x(), strengths.y(), strengths.z()});
}

}  // namespace

Scent::Scent(const World& world, const Species& smeller) : nose_height_m_(smeller.height_m.usual) {
    for (const Cloud& cloud : world.clouds()) {
        const bool own = world.settings().conditions().species[cloud.species].name == smeller.name;
        const float gain = smeller.nose.gain(
            own ? OdourOrigin::own_species : OdourOrigin::other_species, cloud.odour);
        const float peak = cloud.peak * gain / smeller.nose.threshold.usual;
        if (peak <= faintest_sample) continue;
        const float reach_m = std::sqrt(std::log(peak / faintest_sample) / cloud.falloff_per_m2);
        samples_.push_back({cloud, peak, Box::around(cloud.centre).grown(reach_m)});
    }
}

Mesh Scent::map(const Ground& ground, const Box& window) const {
    std::optional<Box> extent;
    for (const ScentSample& scent_sample : samples_) {
        if (scent_sample.bounds.meets(window))
            extent = scent_sample.bounds.joined(extent.value_or(scent_sample.bounds));
    }
    if (!extent) return {};
    const Lattice lattice({window.nearest(extent->low), window.nearest(extent->high)});

    Mesh mesh;
    for (std::size_t row = 0; row < lattice.rows; ++row) {
        for (std::size_t column = 0; column < lattice.columns; ++column)
            mesh.vertex(ground.at(lattice.point(column, row)), {}, {});
    }
    for (const auto& [cloud, peak, bounds] : samples_) {
        const Vec2 low = bounds.low - lattice.origin;
        const Vec2 high = bounds.high - lattice.origin;
        const std::size_t end_row = lattice.lines_before(high.y, lattice.rows);
        const std::size_t first_column = lattice.lines_before(low.x, lattice.columns);
        const std::size_t end_column = lattice.lines_before(high.x, lattice.columns);
        for (std::size_t row = lattice.lines_before(low.y, lattice.rows); row < end_row; ++row) {
            for (std::size_t column = first_column; column < end_column; ++column) {
                const std::size_t i = row * lattice.columns + column;
                const Vec3 offset =
                    mesh.positions[i] - raised(cloud.centre, cloud.z - nose_height_m_);
                mesh.normals[i][static_cast<int>(cloud.odour)] +=
                    peak * std::exp(-cloud.falloff_per_m2 * offset.length2() -
                                    cloud.settling_per_m * offset.z());
            }
        }
    }

    const auto stride = static_cast<std::uint32_t>(lattice.columns);
    const auto shows = [&](std::uint32_t i) { return strongest(mesh.normals[i]) > faintest_shown; };
    for (std::uint32_t i = 0; i + stride + 1 < mesh.positions.size(); ++i) {
        if ((i + 1) % stride == 0) continue;
        if (shows(i) || shows(i + 1) || shows(i + stride) || shows(i + stride + 1))
            mesh.quad(i, i + 1, i + stride + 1, i + stride);
    }
    for (Vec3& strengths : mesh.normals) {
        for (int odour = 0; odour < 3; ++odour)
            strengths[odour] = std::log10(std::clamp(strengths[odour], faintest_sample, 1e6F));
    }
    return mesh;
}

Mesh Scent::mist(const Ground& ground, const Shot& shot) const {
    Sketch sketch(ground, shot.eye, shot.pixel_radians());
    std::size_t puffs = 0;
    for (const ScentSample& scent_sample : samples_) {
        const Cloud& cloud = scent_sample.cloud;
        const float width_m = std::sqrt(0.5F / cloud.falloff_per_m2);
        const Vec3 centre = raised(cloud.centre, cloud.z + 0.25F * width_m);
        // A puff that contains the eye would only fog the picture.
        const float alpha = 0.5F * (1 - smoothstep(0.3F, 2.6F, width_m)) *
                            smoothstep(2, 5, (centre - shot.eye).length() / width_m);
        if (alpha < 0.02F || !shot.pixel_of(centre)) continue;
        sketch.puff(centre, 1.3F * width_m, rgb(palette::scents.at(index(cloud.odour)), alpha));
        if (++puffs == most_puffs) break;
    }
    return sketch.mesh();
}

}  // namespace skittish::viewer
