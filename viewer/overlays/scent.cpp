#include "viewer/overlays/scent.hpp"

#include "viewer/scene/sketch.hpp"

namespace skittish::viewer {
namespace {

/// In decades below the weakest scent that a nose can detect.
constexpr float faintest_shown = -1;
constexpr float most_steps = 128;
constexpr std::size_t most_puffs = 200;

}  // namespace

Mesh scent_map(const figure::land::Scent& scent, const Ground& ground, const Box& window) {
    const figure::land::ScentMap map = scent.map(ground, window, most_steps);
    Mesh mesh;
    for (std::size_t i = 0; i < map.decades.size(); ++i)
        mesh.vertex(ground.at(map.point(i % map.columns, i / map.columns)), to_osg(map.decades[i]),
                    {});

    const auto stride = static_cast<std::uint32_t>(map.columns);
    const auto shows = [&](std::uint32_t i) {
        return std::max({map.decades[i].x, map.decades[i].y, map.decades[i].z}) > faintest_shown;
    };
    for (std::uint32_t i = 0; i + stride + 1 < mesh.positions.size(); ++i) {
        if ((i + 1) % stride == 0) continue;
        if (shows(i) || shows(i + 1) || shows(i + stride) || shows(i + stride + 1))
            mesh.quad(i, i + 1, i + stride + 1, i + stride);
    }
    return mesh;
}

Mesh scent_mist(const figure::land::Scent& scent, const Ground& ground, const Shot& shot) {
    Sketch sketch(ground, shot.eye, shot.pixel_radians());
    std::size_t puffs = 0;
    for (const auto& [cloud, peak, bounds] : scent.puffs()) {
        const float width_m = std::sqrt(0.5F / cloud.falloff_per_m2);
        const Vec3 centre = raised(cloud.centre, cloud.z + 0.25F * width_m);
        // A puff that contains the eye would only fog the picture.
        const float alpha = 0.5F * (1 - smoothstep(0.3F, 2.6F, width_m)) *
                            smoothstep(2, 5, (centre - shot.eye).length() / width_m);
        if (alpha < 0.02F || !shot.pixel_of(centre)) continue;
        sketch.puff(centre, 1.3F * width_m,
                    rgb(figure::land::scent_colours.at(index(cloud.odour)), alpha));
        if (++puffs == most_puffs) break;
    }
    return sketch.mesh();
}

}  // namespace skittish::viewer
