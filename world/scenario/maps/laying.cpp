// How layers and cliffs become barriers, shores and cover.
#include <fmt/core.h>

#include "common/limits.hpp"
#include "common/maths/portable.hpp"
#include "common/text.hpp"
#include "environment/maps/cliffs.hpp"
#include "environment/maps/coarsening.hpp"
#include "environment/maps/gateways.hpp"
#include "world/scenario/maps/layers.hpp"

namespace skittish {
namespace {

constexpr float thin_m = 0.05F;

/// Gathers the barriers that maps give.
class MappedBarriers {
  public:
    explicit MappedBarriers(const Landscape& land) : land_(&land) {}

    void add_fences(const Layer& layer) {
        const bool wall = layer.use == Layer::Use::wall;
        const auto kind = wall ? Barrier::Kind::wall : Barrier::Kind::fence;
        if (layer.area) add(layer.area->edges(), kind, wall ? 0.15F : thin_m, fences);
        add(edges_of(layer.lines), kind, wall ? 0.15F : thin_m, fences);
    }

    void add_water(const Layer& layer) {
        if (layer.area) {
            std::ranges::copy(layer.area->edges(), std::back_inserter(lakes));
            add(layer.area->edges(), Barrier::Kind::shore, thin_m, others);
            add(layer.area->edges(), Barrier::Kind::shore, thin_m, banks);
        }
        const float radius_m = layer.stream_width_m / 2;
        std::vector<Edge> streams = edges_of(layer.lines);
        add(streams, Barrier::Kind::stream, radius_m, others);
        add(streams, Barrier::Kind::stream, radius_m, banks);
        std::ranges::reverse(streams);
        for (Edge& edge : streams) std::swap(edge.from, edge.to);
        add(streams, Barrier::Kind::stream, radius_m, banks);
    }

    void add(std::span<const Edge> edges, Barrier::Kind kind, float radius_m,
             std::vector<Barrier>& list) const {
        std::vector<Barrier> fine;
        for (const auto& [from, to] : edges) {
            if (from != to && !follows_the_bounds(Box::around(from, to)))
                fine.push_back({kind, from, to, radius_m});
        }
        std::ranges::copy(coarsened(fine), std::back_inserter(list));
    }

    void require_few(const xml::Place& place, std::string_view remedy) const {
        const std::size_t count = land_->barriers.all().size() + fences.size() + others.size();
        if (count <= limits::barriers) return;
        throw InputError(place.location(),
                         fmt::format("expected at most {} segments of fence, wall, shore and cliff "
                                     "in all, but this makes {}; {}, or take a smaller field",
                                     with_commas(limits::barriers), with_commas(count), remedy));
    }

    std::vector<Barrier> fences;
    std::vector<Barrier> others;
    std::vector<Barrier> banks;
    std::vector<Edge> lakes;

  private:
    /// A polygon that the field's own fence cuts off needs no second one there.
    [[nodiscard]] bool follows_the_bounds(const Box& edge) const {
        const Box inner = land_->barriers.bounds().grown(-0.002F);
        return !edge.meets(inner);
    }

    const Landscape* land_;
};

}  // namespace

void lay_maps(const Maps& maps, std::span<const Gate> gates, Landscape& land, Warnings& warnings) {
    using enum Layer::Use;
    land.cover = Cover(maps.worth);
    if (!maps.heights && maps.layers.empty()) return;
    MappedBarriers mapped(land);
    for (const Layer& layer : maps.layers) {
        if (layer.use == fence || layer.use == wall) mapped.add_fences(layer);
        if (layer.use == water) mapped.add_water(layer);
        if (layer.worths) {
            land.cover.add(layer.worths);
        } else if (layer.use == wood || layer.use == grass || layer.use == bare) {
            land.cover.add(layer.area, layer.vegetation);
        }
        mapped.require_few(layer.place, "simplify the layer");
    }
    const bool has_fences = !mapped.fences.empty();
    for (const Gate& idle : open_gateways(gates, mapped.fences)) {
        const Vec2 middle = (idle.a + idle.b) * 0.5F;
        if (!has_fences || !land.barriers.has_room(middle, length(idle.b - idle.a) / 2 + 0.5F))
            continue;
        warnings.add(
            maps.field.location(),
            fmt::format("the gate at x={:.0f} y={:.0f} opens no fence; expected it to lie along "
                        "one, within 2 m",
                        middle.x, middle.y));
    }

    std::vector<Edge> solid = mapped.lakes;
    if (maps.heights && maps.cliff_degrees < 90) {
        const Vec2 steepest = portable::direction(portable::radians(maps.cliff_degrees));
        const std::vector<Edge> cliffs =
            outline_cliffs(land.terrain, land.field, steepest.y / steepest.x);
        mapped.add(cliffs, Barrier::Kind::cliff, thin_m, mapped.others);
        mapped.require_few(maps.field, "raise the angle of cliffs");
        solid.insert(solid.end(), cliffs.begin(), cliffs.end());
    }
    const auto area_of = [](std::vector<Edge> edges) {
        return edges.empty() ? nullptr : std::make_shared<const Area>(std::move(edges));
    };
    std::vector<Barrier> all = land.barriers.all();
    all.insert(all.end(), mapped.fences.begin(), mapped.fences.end());
    all.insert(all.end(), mapped.others.begin(), mapped.others.end());
    land.barriers = Barriers(std::move(all), land.barriers.bounds(), area_of(std::move(solid)));
    land.lakes = area_of(std::move(mapped.lakes));
    land.shores = Shores(mapped.banks, land.barriers);
}

}  // namespace skittish
