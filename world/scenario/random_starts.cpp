#include "world/scenario/random_starts.hpp"

#include "common/maths/random.hpp"

namespace skittish {
namespace {

/// Of the field's width and depth. A dog needs room to get behind a flock that starts by a fence.
constexpr float middle_share = 0.7F;
constexpr float wanted_gap_m = 10;

float extent_of(const Group& group) {
    return group.size_m ? length(*group.size_m) / 2 : group.radius_m.value_or(0);
}

/// The first place drawn that has the wanted gap, or else the one with the widest.
Vec2 draw_centre(const Model& model, std::uint64_t seed, const Group& group,
                 std::span<const Disc> neighbours) {
    constexpr std::uint32_t most_tries = 32;
    const Box& field = model.land.field;
    Vec2 best = group.centre;
    float widest_gap_m = -HUGE_VALF;
    for (std::uint32_t attempt = 0; attempt < most_tries && widest_gap_m < wanted_gap_m;
         ++attempt) {
        const std::array<float, 4> chance = draw(seed, Purpose::start, group.first, attempt);
        const Vec2 place =
            (field.low + field.high) * 0.5F +
            Vec2{field.size().x * (chance[0] - 0.5F), field.size().y * (chance[1] - 0.5F)} *
                middle_share;
        float gap_m = HUGE_VALF;
        for (const auto others : {neighbours, std::span<const Disc>(model.kept_clear)}) {
            for (const auto& [centre, radius_m] : others)
                gap_m = std::min(gap_m, length(place - centre) - radius_m - extent_of(group));
        }
        if (gap_m <= widest_gap_m || !model.land.barriers.has_room(place, 1)) continue;
        best = place;
        widest_gap_m = gap_m;
    }
    return best;
}

Vec2 draw_centre_inside(const Model& model, std::uint64_t seed, const Group& group) {
    constexpr std::uint32_t most_tries = 10'000;
    Vec2 place;
    for (std::uint32_t attempt = 0; attempt < most_tries; ++attempt) {
        place = group.inside->candidate(draw(seed, Purpose::start, group.first, attempt));
        if (group.inside->contains(place) && !model.land.barriers.is_closed(place)) break;
    }
    return place;
}

}  // namespace

std::vector<Vec2> starting_centres(const Model& model, std::uint64_t seed) {
    // Each group avoids only the last few, so that the work grows with the number of groups.
    constexpr std::size_t most_avoided = 32;
    std::vector<Vec2> centres;
    std::vector<Disc> placed;
    for (const Group& group : model.groups) {
        centres.push_back(group.centre);
        if (group.mover() == Mover::legs && model.land.barriers.is_closed(group.centre))
            centres.back() = model.land.barriers.pushed_out(group.centre, 1);
        if (group.inside && (model.random_placement || !group.has_centre))
            centres.back() = draw_centre_inside(model, seed, group);
        if (!model.random_placement || group.mover() != Mover::legs || group.inside) continue;
        centres.back() = draw_centre(model, seed, group,
                                     std::span(placed).last(std::min(placed.size(), most_avoided)));
        placed.push_back({centres.back(), extent_of(group)});
    }
    return centres;
}

}  // namespace skittish
