#include "world/scenario/pens.hpp"

#include "environment/maps/gateways.hpp"

namespace skittish {

float pitch_side_m(const Model& model) {
    float widest_m = 0.01F;
    for (const Species& kind : model.settings.conditions().species)
        widest_m = std::max(widest_m, kind.widest_m());
    return 2 * widest_m + 0.01F;
}

std::optional<Pen> pen_of(const Model& model, const Group& group, Vec2 centre) {
    if (model.fences.all().empty() || group.inside || group.count == 0 ||
        !(group.radius_m || group.size_m))
        return std::nullopt;
    const float needed_m2 = static_cast<float>(group.count) * square(pitch_side_m(model));
    // A herd that is too large for its own area spills this far at most.
    const float spill_m = std::sqrt(needed_m2);
    const Vec2 own = group.size_m ? *group.size_m * 0.5F : Vec2{1, 1} * group.radius_m.value_or(0);
    // The survey costs no more than a few steps for each animal.
    const std::size_t points = std::clamp<std::size_t>(16 * std::size_t{group.count}, 400, 250'000);
    std::optional<Enclosure> ground = Enclosure::round(
        centre, {std::max(own.x, spill_m), std::max(own.y, spill_m)}, points, model.fences);
    if (!ground) return std::nullopt;
    return Pen{std::move(*ground), needed_m2};
}

Barriers fences_of(const Landscape& land) {
    std::vector<Barrier> fences;
    std::ranges::copy_if(land.barriers.all(), std::back_inserter(fences), is_fence_or_wall);
    for (const Gate& gate : land.gates)
        fences.push_back({Barrier::Kind::gate, gate.a, gate.b, 0.05F});
    return {std::move(fences), land.barriers.bounds()};
}

}  // namespace skittish
