#include "body/motor/motor.hpp"

#ifndef SKITTISH_CONTACT_TYPES
#define SKITTISH_CONTACT_TYPES
namespace skittish {
namespace {

/// Kept between bodies, so that rounding never brings them together.
constexpr float skin_m = 0.004F;

/// A body that another might step into.
struct Obstacle {
    AnimalId id;
    Vec2 place;
    float radius_m;
};

inline Obstacle obstacle_at(const Stepping& herd, const Crowd::Part& part, std::size_t item) {
    return {herd.id(part.slots[item]), part.position[item], part.radius_m[item]};
}

/// The obstacles of a vector of animals. The first vector has each animal's first, and so on.
struct Layers {
    std::size_t depth = 0;
    Vec2Column place;
    Column radius_m;
    Vec2Column normal;
    Column room_m;
};

/// For a step so long that the animal's own row may not have all that is in its way.
void search_rows(const Stepping& herd, const Crowd& crowd, Slot slot, float reach_m, float widest_m,
                 std::vector<Obstacle>& obstacles) {
    const Vec2 here = herd[col::position][slot];
    crowd.for_each_in(
        Box::around(here).grown(reach_m + widest_m + Crowd::rounding_m),
        [&](const Crowd::Part& part, std::size_t item) {
            const float distance_m2 = length_squared(part.position[item] - here);
            if (distance_m2 > 0 && distance_m2 < square(reach_m + part.radius_m[item]))
                obstacles.push_back(obstacle_at(herd, part, item));
        });
}

}  // namespace
}  // namespace skittish
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/motor/contact.cpp"
#include <hwy/foreach_target.h>

#include "body/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

/// Finds the same as search_rows, a vector at a time, outward from the animal in its own row.
HWY_INLINE void search_own_row(const Stepping& herd, const Crowd& crowd, Slot slot, float reach_m,
                               float widest_m, std::vector<Obstacle>& obstacles) {
    const Vec2 here = herd[col::position][slot];
    const Crowd::Part& part = crowd.part_at(here.y);
    const std::size_t own = herd[col::crowd_item][slot];
    const float window_m = reach_m + widest_m + part.disorder_m;
    // The items are listed first, since a loop over each vector's own would be mispredicted.
    thread_local std::vector<std::int32_t> touched;
    touched.resize(std::max(touched.size(), part.slots.size()));
    std::int32_t* end = touched.data();
    for (const bool eastward : {false, true}) {
        for (std::size_t passed = 0;; passed += lane_count) {
            const std::size_t first = eastward ? own + 1 + passed : own - passed - lane_count;
            const Real2 towards =
                Real2{load_all(&part.position.x[first]), load_all(&part.position.y[first])} -
                everywhere(here);
            const Real distance_m2 = dot(towards, towards);
            const Real touching_m = reach_m + load_all(&part.radius_m[first]);
            end +=
                store_chosen(numbers_from(first),
                             (distance_m2 > 0.0F) & (distance_m2 < touching_m * touching_m), end);
            if (any(abs(towards.x) > window_m)) break;
        }
    }
    for (const std::int32_t item : std::span(touched.data(), end))
        obstacles.push_back(obstacle_at(herd, part, static_cast<std::size_t>(item)));
}

/// Puts one animal's obstacles in its lane, in the order of their ids.
HWY_INLINE void add_lane(std::span<Obstacle> obstacles, std::size_t lane, Layers& layers) {
    layers.depth = std::max(layers.depth, obstacles.size());
    if (const std::size_t room = layers.depth * lane_count; layers.room_m.size() < room) {
        for (Vec2Column* column : {&layers.place, &layers.normal}) column->resize(room);
        for (Column* column : {&layers.radius_m, &layers.room_m}) column->resize(room);
    }
    const auto put = [&](const Obstacle& obstacle, std::size_t layer) {
        layers.place.set(layer * lane_count + lane, obstacle.place);
        layers.radius_m[layer * lane_count + lane] = obstacle.radius_m;
    };
    constexpr std::size_t few = 16;
    if (obstacles.size() > few) {
        std::ranges::sort(obstacles, {}, &Obstacle::id);
        for (std::size_t i = 0; i < obstacles.size(); ++i) put(obstacles[i], i);
        return;
    }
    // Counting the lower ids has no branch to mispredict, as a sort would.
    std::array<AnimalId, few> ids;  // NOLINT(*-member-init): filled on the next line
    ids.fill(no_animal);
    std::ranges::transform(obstacles, ids.begin(), &Obstacle::id);
    for (const Obstacle& obstacle : obstacles) {
        std::uint32_t lower = 0;
        for (const AnimalId id : ids) lower += id < obstacle.id ? 1U : 0U;
        put(obstacle, lower);
    }
}

// Each of two bodies may close half of the gap between them, so neither needs to know the other's
// step and they still cannot overlap. A step first slides round what is in its way. Sliding can aim
// it at something else, so it is then shortened until it fits everything.
HWY_INLINE Real2 fitted(Real2 step, Real2 position, Real radius_m, Real obstacles, Layers& layers) {
    for (std::size_t i = 0; i < layers.depth; ++i) {
        const Lanes at(i * lane_count, (i + 1) * lane_count);
        const Mask there = obstacles > static_cast<float>(i);
        const Real2 towards = at.load(layers.place) - position;
        const Real distance_m = length(towards);
        const Real gap_m = distance_m - radius_m - at.load(layers.radius_m) - skin_m;
        const Real2 normal = only(there, towards * (1.0F / distance_m));
        const Real room_m = only(there, 0.25F * (gap_m + abs(gap_m)));
        const Real excess_m = dot(step, normal) - room_m;
        step = step - normal * (0.5F * (excess_m + abs(excess_m)));
        at.store(normal, layers.normal);
        at.store(room_m, layers.room_m);
    }
    Real share = 1;
    for (std::size_t i = 0; i < layers.depth; ++i) {
        const Lanes at(i * lane_count, (i + 1) * lane_count);
        const Real closing_m = dot(step, at.load(layers.normal));
        const Real room_m = at.load(layers.room_m);
        // The margin forgives the rounding of a step that slid exactly along this body.
        share = select(closing_m > room_m + 1e-6F, min(room_m / closing_m, share), share);
    }
    return step * share;
}

void resolve_cohort(const Context& context, const Stepping& herd, const Cohort& cohort,
                    const Crowd& crowd) {
    const float widest_m = context.reach.widest_m;
    Shortlist at_risk;
    for (std::size_t i = cohort.begin; i < cohort.end; i += lane_count) {
        const Lanes at(i, cohort.end);
        const Real needs_m = 2.0F * length(at.load(herd[col::step])) + skin_m;
        at_risk.add(at, (needs_m > at.load(herd[col::clearance_m])) & (needs_m > skin_m) &
                            (at.load_bytes(herd[col::alive].data()) > 0.0F));
    }
    thread_local std::vector<Obstacle> obstacles;
    thread_local Layers layers;
    const std::span slots = at_risk.slots();
    for (std::size_t i = 0; i < slots.size(); i += lane_count) {
        const Lanes at(i, slots.size());
        std::array<float, lane_count> counts{};
        layers.depth = 0;
        for (std::size_t lane = 0; lane < at.count; ++lane) {
            const Slot slot = slots[i + lane];
            const float reach_m =
                2 * skittish::length(herd[col::step][slot]) + skin_m + herd[col::radius_m][slot];
            obstacles.clear();
            if (reach_m + widest_m <= context.reach.crowd_m()) {
                search_own_row(herd, crowd, slot, reach_m, widest_m, obstacles);
            } else {
                search_rows(herd, crowd, slot, reach_m, widest_m, obstacles);
            }
            counts.at(lane) = static_cast<float>(obstacles.size());
            add_lane(obstacles, lane, layers);
        }
        at.scatter(fitted(at.gather(herd[col::step], slots), at.gather(herd[col::position], slots),
                          at.gather(herd[col::radius_m], slots), load_all(counts.data()), layers),
                   herd[col::step], slots);
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(resolve_cohort);

void resolve_contacts(const Context& context, const Stepping& herd, const Cohort& cohort,
                      const Neighbours& neighbours) {
    SKITTISH_KERNEL(context.simd, resolve_cohort)(context, herd, cohort, neighbours.crowd);
}

}  // namespace skittish
#endif
