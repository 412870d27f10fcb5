#include "environment/routes.hpp"

#include <gtest/gtest.h>

#include <utility>

#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"

namespace skittish::test {
namespace {

constexpr float walker_m = 0.3F;

Vec2 spot_in(float side_m, std::uint64_t seed, std::uint32_t number) {
    const auto chance = draw(seed, Purpose::review, number, 0);
    return Vec2{chance[0] - 0.5F, chance[1] - 0.5F} * side_m;
}

Barriers clutter(std::uint64_t seed, std::uint32_t walls, float side_m, float length_m) {
    std::vector<Barrier> all;
    for (std::uint32_t i = 0; i < walls; ++i) {
        const Vec2 a = spot_in(side_m, seed, i);
        const Vec2 along = portable::direction(6.3 * draw(seed, Purpose::review, i, 1)[0]);
        all.push_back({Barrier::Kind::wall, a, a + along * length_m, 0.15F});
    }
    return {all, Box{}.grown(side_m / 2)};
}

/// The obvious way: Dijkstra's search over every pair of points in rings round the walls' ends.
std::optional<float> shortest_m(const Barriers& barriers, Vec2 from, Vec2 to) {
    std::vector<Vec2> points{from, to};
    for (const Barrier& wall : barriers.all()) {
        for (int i = 0; i < 16; ++i) {
            const Vec2 point =
                (i < 8 ? wall.a : wall.b) + portable::direction(i * portable::pi / 4) * 0.6F;
            if (barriers.has_room(point, walker_m + 0.1F)) points.push_back(point);
        }
    }
    std::vector<float> walked_m(points.size(), 1e9);
    std::vector<bool> done(points.size());
    walked_m[0] = 0;
    for (std::size_t here = 0; here != 1;) {
        done[here] = true;
        std::size_t next = 1;
        for (std::size_t i = 1; i < points.size(); ++i) {
            if (done[i]) continue;
            const Vec2 leg = points[i] - points[here];
            if (walked_m[here] + length(leg) < walked_m[i] &&
                barriers.is_clear(points[here], leg, walker_m))
                walked_m[i] = walked_m[here] + length(leg);
            if (walked_m[i] < walked_m[next]) next = i;
        }
        here = next;
    }
    return walked_m[1] < 1e9 ? std::optional(walked_m[1]) : std::nullopt;
}

TEST(Routes, AreFoundWhereverAllPairsFindOneAndAreNearlyAsShort) {
    float sum = 0;
    int found = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Barriers barriers = clutter(seed, 20, 40, 9);
        Routes routes(barriers, walker_m);
        Vec2 from = routes.standing_room({-18, -17});
        const Disc end{routes.standing_room({18, 16})};
        const std::optional<float> best_m = shortest_m(barriers, from, end.centre);
        const std::optional<Route> route = routes.find(from, {&end, 1}, {});
        if (!best_m) continue;
        ASSERT_TRUE(route) << seed;
        float length_m = 0;
        for (const Vec2 to : route.value_or(Route{})) {
            EXPECT_TRUE(barriers.is_clear(from, to - from, walker_m)) << seed;
            length_m += length(to - std::exchange(from, to));
        }
        EXPECT_EQ(from, end.centre);
        EXPECT_LT(length_m, 1.15F * *best_m) << seed;
        sum += length_m / *best_m;
        ++found;
    }
    EXPECT_GT(found, 50);
    EXPECT_LT(sum / found, 1.01);
}

// A resumed run starts with a fresh graph.
TEST(Routes, DoNotDependOnEarlierSearches) {
    const Barriers barriers = clutter(1, 150, 40, 4.5);
    Routes used(barriers, walker_m);
    int failures = 0;
    for (std::uint32_t i = 0; i < 200; ++i) {
        const Vec2 from = used.standing_room(spot_in(38, 2, i));
        const Disc end{used.standing_room(spot_in(38, 3, i / 20))};
        const std::vector<Disc> shunned(i % 5 == 0 ? 1 : 0, {spot_in(30, 4, i), 3});
        const std::optional<Route> route = used.find(from, {&end, 1}, shunned);
        EXPECT_EQ(route, Routes(barriers, walker_m).find(from, {&end, 1}, shunned)) << i;
        failures += route ? 0 : 1;
    }
    EXPECT_GT(failures, 20);
    EXPECT_LT(failures, 180);
}

TEST(Buoys, EachLinkIsTheNearestInSightInItsSector) {
    const Barriers barriers = clutter(5, 80, 60, 7);
    std::vector<Vec2> places(1'000);
    for (std::uint32_t i = 0; i < places.size(); ++i) places[i] = spot_in(60, 6, i);
    const Buoys buoys(places);
    for (std::uint32_t i = 0; i < 50; ++i) {
        const Vec2 eye = spot_in(60, 7, i);
        Buoys::Links expected;
        expected.fill(Buoys::none);
        for (std::uint32_t buoy = 0; buoy < buoys.size(); ++buoy) {
            const Vec2 offset = buoys[buoy] - eye;
            const double turns = portable::atan2(offset.y, offset.x) / (2 * portable::pi) + 1;
            std::uint32_t& nearest = expected.at(static_cast<std::size_t>(turns * 8) % 8);
            if (barriers.in_the_way(eye, buoys[buoy], walker_m) == nullptr &&
                (nearest == Buoys::none || length(offset) < length(buoys[nearest] - eye)))
                nearest = buoy;
        }
        EXPECT_EQ(buoys.links_from(eye, barriers, walker_m, {}), expected) << i;
    }
}

}  // namespace
}  // namespace skittish::test
