#include "figure/land/water.hpp"

namespace skittish::figure::land {
namespace {

constexpr float bank_m = 1.4F;

std::uint32_t add_water_vertex(Surface& mesh, const Countryside& ground, Vec2 place,
                               float from_edge_m) {
    return mesh.vertex(ground.spot(place), {from_edge_m, 0, 0}, rgb(water_colour));
}

void add_pond(Surface& mesh, const Countryside& ground, const Barrier& pond) {
    constexpr std::size_t spokes = 40;
    constexpr std::size_t rings = 6;
    for (std::size_t spoke = 0; spoke <= spokes; ++spoke) {
        const Vec2 way = direction(full_turn * static_cast<float>(spoke) / spokes);
        for (std::size_t ring = 0; ring <= rings; ++ring) {
            const float out_m = (pond.radius_m + bank_m) * static_cast<float>(ring) / rings;
            add_water_vertex(mesh, ground, pond.a + way * out_m, pond.radius_m - out_m);
        }
    }
    mesh.grid(rings + 1, spokes + 1);
}

/// It is a little too long, so that it meets the next piece round a bend.
void add_stream(Surface& mesh, const Countryside& ground, const Barrier& stream) {
    const Vec2 way = unit(stream.b - stream.a);
    const Vec2 overlap = way * (0.3F * stream.radius_m);
    const auto pieces =
        static_cast<std::size_t>(std::min(length(stream.b - stream.a) / 2, 200.0F)) + 1;
    for (std::size_t piece = 0; piece <= pieces; ++piece) {
        const Vec2 middle = mixed(stream.a - overlap, stream.b + overlap,
                                  static_cast<float>(piece) / static_cast<float>(pieces));
        for (const float side : {-1.0F, 0.0F, 1.0F}) {
            const float out_m = side * (stream.radius_m + bank_m);
            add_water_vertex(mesh, ground, middle + left_of(way) * out_m,
                             stream.radius_m - std::abs(out_m));
        }
    }
    mesh.grid(3, pieces + 1);
}

/// Takes those squares of a grid that have a corner in a lake or on its bank.
void add_lakes(Surface& mesh, const Countryside& ground, const Area& lakes) {
    std::vector<Barrier> edges;
    for (const auto& [from, to] : lakes.edges())
        edges.push_back({Barrier::Kind::shore, from, to, 0});
    const Box box = lakes.bounds().grown(2 * bank_m);
    const float step_m = std::max(std::sqrt(box.size().x * box.size().y) / 600, 1.0F);
    const float reach_m = bank_m + 2 * step_m;
    const Barriers outline(std::move(edges), box.grown(4 * reach_m));

    const auto columns = static_cast<std::size_t>(box.size().x / step_m) + 2;
    const auto rows = static_cast<std::size_t>(box.size().y / step_m) + 2;
    const auto place_of = [&](std::size_t corner) {
        const std::size_t row = corner / columns;
        return box.low +
               Vec2{static_cast<float>(corner % columns), static_cast<float>(row)} * step_m;
    };
    std::vector<float> from_edge_m;
    for (std::size_t corner = 0; corner < columns * rows; ++corner) {
        const Vec2 place = place_of(corner);
        const std::optional<Vec2> edge = outline.nearest_to(place, reach_m);
        from_edge_m.push_back((edge ? length(*edge - place) : reach_m) *
                              (lakes.contains(place) ? 1.0F : -1.0F));
        if (corner < columns || corner % columns == 0) continue;
        const std::array square{corner - columns - 1, corner - columns, corner - 1, corner};
        if (std::ranges::all_of(square,
                                [&](std::size_t one) { return from_edge_m[one] < -bank_m; }))
            continue;
        for (const std::size_t one : square)
            add_water_vertex(mesh, ground, place_of(one), from_edge_m[one]);
        mesh.grid(2, 2);
    }
}

}  // namespace

Surface water_on(const Countryside& ground) {
    Surface mesh;
    for (const Barrier& barrier : ground.land().barriers.all()) {
        if (barrier.kind == Barrier::Kind::water) add_pond(mesh, ground, barrier);
        if (barrier.kind == Barrier::Kind::stream) add_stream(mesh, ground, barrier);
    }
    if (ground.land().lakes) add_lakes(mesh, ground, *ground.land().lakes);
    return mesh;
}

Surface without_banks(const Surface& water) {
    Surface wet;
    for (std::size_t first = 0; first < water.corners.size(); first += 3) {
        std::vector<glm::vec3> outline;
        for (std::size_t side = 0; side < 3; ++side) {
            const std::uint32_t from = water.corners[first + side];
            const std::uint32_t to = water.corners[first + (side + 1) % 3];
            const float from_m = water.normals[from].x;
            const float to_m = water.normals[to].x;
            if (from_m > 0) outline.push_back(water.positions[from]);
            if ((from_m > 0) != (to_m > 0)) {
                outline.push_back(
                    mixed(water.positions[from], water.positions[to], from_m / (from_m - to_m)));
            }
        }
        for (std::size_t last = 2; last < outline.size(); ++last)
            wet.facet({outline[0], outline[last - 1], outline[last]}, rgb(water_colour));
    }
    return wet;
}

}  // namespace skittish::figure::land
