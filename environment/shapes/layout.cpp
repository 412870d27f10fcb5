#include "environment/shapes/layout.hpp"

#include <numeric>

#include "common/error.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "common/maths/strips.hpp"

namespace skittish::shapes {
namespace {

/// In units of C. An even, hexagonal fill has 1.905 between neighbours, so with a longer reach
/// every place stays under pressure, and holes close.
constexpr float repulsion_reach = 2.2F;
constexpr float repulsion_gain = 0.25F;
constexpr int relaxing_rounds = 500;
/// The last rounds push less and less, which stills a place that rattles between two edges.
constexpr int cooling_rounds = 100;

/// No seed falls this near a corner's post, or it might be trapped behind it. Likewise in C.
constexpr float post_clearance = 2;

using PlacePairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// Each pair within `reach_m`, once.
PlacePairs near_pairs(std::span<const Vec2> places, float reach_m) {
    std::vector<std::uint32_t> all(places.size());
    std::iota(all.begin(), all.end(), 0U);
    Vec2Column column;
    column.resize(places.size());
    for (const std::uint32_t i : all) column.set(i, places[i]);
    Strips strips;
    strips.sort(all, column, all, reach_m, {});

    PlacePairs pairs;
    for (const std::uint32_t i : all) {
        const Box in_reach = Box::around(strips.position[i]).grown(reach_m);
        const Span rows = strips.strips_in(in_reach);
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            const Span near = strips.items_in(row, in_reach).within(i + 1, places.size());
            for (std::size_t j = near.begin; j < near.end; ++j) {
                if (length_squared(strips.position[j] - strips.position[i]) < square(reach_m))
                    pairs.emplace_back(strips.slots[i], strips.slots[j]);
            }
        }
    }
    return pairs;
}

/// One place in each corner that turns by over 45°, if there are places to spare.
std::vector<Vec2> corner_posts(const Polygon& polygon, std::size_t count, float share_m) {
    constexpr float from_edges = 0.6F;  // times C
    const std::vector<Vec2>& corners = polygon.corners();
    std::vector<Vec2> posts;
    for (std::size_t i = 0; i < corners.size() && posts.size() < count / 5; ++i) {
        const Vec2 back = unit(corners[(i + corners.size() - 1) % corners.size()] - corners[i]);
        const Vec2 on = unit(corners[(i + 1) % corners.size()] - corners[i]);
        if (cross(on, back) < 1e-3F || dot(on, back) < -0.7F) continue;
        const Vec2 post = corners[i] + (back + on) * (from_edges * share_m / cross(on, back));
        const bool apart = std::ranges::all_of(
            posts, [&](Vec2 other) { return length(other - post) > repulsion_reach * share_m; });
        if (apart && polygon.contains(post) &&
            length(post - polygon.nearest_on_edge(post)) > from_edges * share_m / 2)
            posts.push_back(post);
    }
    return posts;
}

// Eq. 1 and 2: an angle and a length from an origin, tried again until the point is inside. The
// pairs come from Roberts's R2 sequence with a random start, which leaves no part of the shape
// short. Repulsion evens out neighbours quickly, but would take too long to fill a whole limb.
void sow(const Polygon& polygon, std::span<const Vec2> origins, std::size_t count,
         const std::array<float, 4>& chance, std::vector<Vec2>& places) {
    constexpr double plastic = 1.324717957244746;
    constexpr double thinnest = 1e-4;  // the share of tries that must fall inside
    const double range_m = length(bounds_of(polygon.corners()).size());
    if (polygon.area_m2() < thinnest * portable::pi * range_m * range_m)
        throw InputError("expected an outline with room inside, but this is a mere sliver");
    const Box bounds = bounds_of(polygon.corners());
    double turn = chance[0];
    double outward = chance[1];
    const std::size_t first = places.size();
    const float clear_m = post_clearance * share_radius_m(polygon.area_m2(), count);
    const auto is_free = [&](Vec2 place) {
        return bounds.contains(place) && polygon.contains(place) &&
               std::ranges::none_of(std::span(places).first(first),
                                    [&](Vec2 post) { return length(post - place) < clear_m; });
    };
    while (places.size() < count) {
        turn = std::fmod(turn + 1 / plastic, 1.0);
        outward = std::fmod(outward + 1 / (plastic * plastic), 1.0);
        const Vec2 origin = origins[(places.size() - first) * origins.size() / (count - first)];
        const Vec2 place = origin + portable::direction(2 * portable::pi * turn) *
                                        static_cast<float>(range_m * std::sqrt(outward));
        if (is_free(place)) places.push_back(place);
    }
}

// Each pair within reach is pushed apart by gain · (reach - d), and so is each place from its
// mirror image in the nearest edge. Eq. 3 as printed has a constant size, and stops with holes.
void relax(const Polygon& polygon, float reach_m, std::size_t fixed, std::vector<Vec2>& places) {
    // Pairs are listed with some slack, and again only once a place has used up its half of that.
    const float slack_m = reach_m / 2;
    PlacePairs pairs;
    std::vector<Vec2> listed_at;
    const auto has_kept_near = [&](Vec2 now, Vec2 then) {
        return length_squared(now - then) < square(slack_m / 2);
    };
    std::vector<Vec2> pushes;
    // At most the distance to the edge, so that the edges are searched only from near them.
    std::vector<float> inland_m(places.size());
    for (int round = 0; round < relaxing_rounds; ++round) {
        if (!std::ranges::equal(places, listed_at, has_kept_near)) {
            pairs = near_pairs(places, reach_m + slack_m);
            listed_at = places;
        }
        pushes.assign(places.size(), {});
        for (const auto& [a, b] : pairs) {
            const Vec2 offset = places[b] - places[a];
            const float apart_m = std::max(length(offset), 1e-9F);
            const Vec2 push = offset * (reach_m / std::min(apart_m, reach_m) - 1);
            pushes[a] = pushes[a] - push;
            pushes[b] = pushes[b] + push;
        }
        const float heat = static_cast<float>(relaxing_rounds - round) / cooling_rounds;
        for (std::size_t i = fixed; i < places.size(); ++i) {
            if (2 * inland_m[i] < reach_m) {
                const Vec2 inward = places[i] - polygon.nearest_on_edge(places[i]);
                inland_m[i] = length(inward);
                pushes[i] = pushes[i] + unit(inward) * std::max(reach_m - 2 * inland_m[i], 0.0F);
            }
            Vec2 step = pushes[i] * (repulsion_gain * std::min(heat, 1.0F));
            while (length(step) > inland_m[i] / 2 && !polygon.contains(places[i] + step))
                step = step * 0.5F;
            places[i] = places[i] + step;
            inland_m[i] -= length(step);
        }
    }
}

}  // namespace

float share_radius_m(double area_m2, std::size_t count) {
    return static_cast<float>(std::sqrt(area_m2 / (static_cast<double>(count) * portable::pi)));
}

std::vector<Vec2> lay_out(const Polygon& polygon, std::size_t count, Seeding seeding,
                          std::uint64_t seed, std::uint32_t variant) {
    if (count == 0) return {};
    const float share_m = share_radius_m(polygon.area_m2(), count);
    std::vector<Vec2> origins{polygon.centroid()};
    std::vector<Vec2> places;
    if (seeding == Seeding::corners) {
        origins = polygon.corners();
        places = corner_posts(polygon, count, share_m);
    }
    const std::size_t posts = places.size();
    sow(polygon, origins, count, draw(seed, Purpose::formation, variant, 0), places);
    relax(polygon, repulsion_reach * share_m, posts, places);
    return places;
}

float least_spacing_m(std::span<const Vec2> places, float most_m) {
    float least_m = most_m;
    for (const auto& [a, b] : near_pairs(places, most_m))
        least_m = std::min(least_m, length(places[a] - places[b]));
    return least_m;
}

}  // namespace skittish::shapes
