#include <gmock/gmock.h>

#include "common/bytes.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "environment/maps/cliffs.hpp"
#include "environment/maps/coarsening.hpp"
#include "environment/maps/cut.hpp"
#include "environment/maps/gateways.hpp"
#include "environment/routes.hpp"
#include "environment/weather.hpp"

namespace skittish::test {
namespace {

Vec2 anywhere_within(float half_m, std::uint64_t seed, std::uint32_t number) {
    const auto chance = draw(seed, Purpose::placement, number, 0);
    return Vec2{either_way(chance[0]), either_way(chance[1])} * half_m;
}

/// Anticlockwise, and from 0.5 to 1 times `radius_m` from the origin.
Line ragged_ring(std::uint64_t seed, std::uint32_t corners, float radius_m) {
    Line ring;
    for (std::uint32_t i = 0; i < corners; ++i) {
        ring.push_back(portable::direction(2 * portable::pi * i / corners) *
                       (radius_m * (0.5F + 0.5F * draw(seed, Purpose::terrain, i, 0)[0])));
    }
    ring.push_back(ring.front());
    return ring;
}

std::vector<Barrier> barriers_along(const Line& line, Barrier::Kind kind) {
    std::vector<Barrier> barriers;
    for (const auto& [from, to] : edges_of({&line, 1})) barriers.push_back({kind, from, to, 0.05F});
    return barriers;
}

TEST(Site, ADegreeHasItsLengthAndEveryPointComesBack) {
    // On WGS 84 a degree is 111,319.49 m along the equator, and 111,412.28 m of a meridian at 60°.
    EXPECT_NEAR(Site({179.98, 0}).to_plane({-179.97, 0}).x, 5565.9745, 1e-3);
    EXPECT_NEAR(Site({7, 59.975}).to_plane({7, 60.025}).y, 5570.614, 2e-3);
    for (const GlobePoint centre : {GlobePoint{14.5, 45.9}, {-70, -53}, {180, 0}, {0, 90}}) {
        const Site site(centre);
        for (std::uint32_t i = 0; i < 50; ++i) {
            const Vec2 place = anywhere_within(10'000, 1, i);
            const auto [x, y] = site.to_plane(site.to_globe({place.x, place.y}));
            EXPECT_LT(std::hypot(x - place.x, y - place.y), 1e-6);
        }
    }
}

TEST(Area, AgreesWithCountingEveryCrossingAndLeavesOutItsHole) {
    for (const std::uint32_t corners : {5U, 60U, 3000U}) {
        std::vector rings{ragged_ring(1, corners, 400), ragged_ring(2, corners, 50)};
        std::ranges::reverse(rings[1]);
        const Area area(edges_of(rings));
        for (std::uint32_t i = 0; i < 400; ++i) {
            const Vec2 point = anywhere_within(i % 2 == 0 ? 420 : 60, 3, i);
            const auto crossings = std::ranges::count_if(area.edges(), [&](const Edge& edge) {
                return Barrier{.a = edge.from, .b = edge.to}.crosses(point,
                                                                     {1000, point.y + 0.37F});
            });
            ASSERT_EQ(area.contains(point), crossings % 2 == 1) << corners << ' ' << i;
        }
    }
}

TEST(Area, ItsCandidatesAreSpreadEvenlyAndOverlapsAreInside) {
    const std::vector<Line> squares{{{0, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 0}},
                                    {{5, 0}, {10, 0}, {10, 10}, {5, 10}, {5, 0}},
                                    {{500, 0}, {530, 0}, {530, 10}, {500, 10}, {500, 0}}};
    const Area area(edges_of(squares));
    EXPECT_TRUE(area.contains({7, 5}));
    std::array<double, 2> counts{};
    for (std::uint32_t i = 0; i < 10'000; ++i) {
        const Vec2 place = area.candidate(draw(1, Purpose::placement, i, 0));
        if (area.contains(place)) ++counts.at(place.x > 100 ? 1 : 0);
    }
    EXPECT_NEAR(counts[1] / counts[0], 3, 0.25);
}

TEST(Shores, TheNearestBankIsThatOfAPlainSearch) {
    const std::vector<Barrier> banks =
        barriers_along(ragged_ring(4, 30, 200), Barrier::Kind::shore);
    const Shores shores(banks, Barriers(banks, Box{}.grown(1000)));
    for (std::uint32_t i = 0; i < 200; ++i) {
        const Vec2 point = anywhere_within(400, 5, i);
        const auto distance_m = [&](const Barrier& bank) {
            return length(bank.nearest(point) - point);
        };
        EXPECT_NEAR(distance_m(shores.banks()[shores.nearest(point)]),
                    distance_m(std::ranges::min(shores.banks(), {}, distance_m)), 0.1);
    }
}

TEST(Gateways, AnEnclosureIsTightWhileItsGateIsShutAndHasAGapWhenItIsOpen) {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        const Line ring = ragged_ring(seed, 12, 60);
        std::vector<Barrier> fences = barriers_along(ring, Barrier::Kind::fence);
        // Every other gate is drawn a little off the fence, and each begins beside a corner.
        const Vec2 hinge = ring[3] + anywhere_within(static_cast<float>(seed % 2), seed, 0);
        const Gate gate{hinge, hinge + unit(ring[4] - ring[3]) * 6};
        EXPECT_THAT(open_gateways({&gate, 1}, fences), testing::IsEmpty());
        const auto is_stopped = [&](Vec2 from, Vec2 to) {
            return std::ranges::any_of(fences,
                                       [&](const Barrier& one) { return one.crosses(from, to); });
        };
        const Vec2 middle = (gate.a + gate.b) * 0.5F;
        const Vec2 across = rotated(unit(gate.b - gate.a), {0, 0.3F});
        EXPECT_FALSE(is_stopped(middle - across, middle + across)) << seed;

        fences.push_back({Barrier::Kind::gate, gate.a, gate.b, 0});
        for (std::uint32_t i = 0; i < 300; ++i)
            ASSERT_TRUE(is_stopped({}, (middle + anywhere_within(6, seed, i)) * 10)) << seed;
    }
}

TEST(Gateways, GatesThatCrowdOneCornerLeaveNoHoleWhileTheyAreShut) {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        std::vector<Barrier> fences = barriers_along(
            {{20, 20}, {-20, 20}, {-20, -20}, {20, -20}, {20, 20}}, Barrier::Kind::fence);
        const auto by_the_corner = [&](std::uint32_t i) {
            return Vec2{19, 19} + anywhere_within(4, seed, i);
        };
        std::vector<Gate> gates(2 + seed % 3);
        for (std::uint32_t i = 0; i < gates.size(); ++i)
            gates[i] = {by_the_corner(2 * i), by_the_corner(2 * i + 1)};
        open_gateways(gates, fences);
        for (const Gate& gate : gates)
            fences.push_back({Barrier::Kind::gate, gate.a, gate.b, 0.05F});
        Routes routes(Barriers(fences, Box{}.grown(99)), 0.1F);
        EXPECT_FALSE(routes.find({}, std::array{Disc{{40, 40}}}, {})) << seed;
    }
}

TEST(Coarsening, AFinelyTracedFenceBecomesAFewBarriersThatHoldAllOfIt) {
    Line ring;
    for (int i = 0; i <= 2000; ++i)
        ring.push_back(portable::direction(portable::pi * (i % 2000) / 1000) *
                       (i % 2 == 0 ? 20 : 20.1F));
    const Barriers few(coarsened(barriers_along(ring, Barrier::Kind::fence)), Box{}.grown(99));
    EXPECT_LT(few.all().size(), 30U);
    for (const Vec2 corner : ring) {
        ASSERT_FALSE(few.has_room(corner, 0));
        ASSERT_TRUE(few.has_room(unit(corner) * 19.1F, 0));
    }
}

TEST(Cliffs, OutlineTheSteepGroundAlone) {
    // The ground rises by 20 m between x = 0 and x = 10.
    const Raster step{{2, 0.1F}, {0.5F}, 5, 2, {0, 0, 0, 20, 20, 0, 0, 0, 20, 20}};
    const Box patch{{-20, -20}, {20, 20}};
    const Terrain terrain(patch, std::make_shared<Raster>(step));
    const Area cliffs(outline_cliffs(terrain, patch, 1.2F));
    EXPECT_EQ(cliffs.edges().size(), 4U);
    EXPECT_TRUE(cliffs.contains({5, 0}));
    EXPECT_FALSE(cliffs.contains({-3, 0}) || cliffs.contains({13, 0}));
    EXPECT_THAT(outline_cliffs(terrain, patch, 2.1F), testing::IsEmpty());
}

TEST(Cut, ADamagedOneIsRefusedOrIsSafeToRead) {
    const std::string whole = encode(Cut{{"a warning"},
                                         Raster{{0, 1}, {0, 0, 1}, 2, 2, {1, 2, 3, 4}},
                                         {ragged_ring(1, 4, 9)},
                                         {{{0, 0}, {1, 1}}}});
    EXPECT_EQ(encode(decode_cut(whole)), whole);
    int refused = 0;
    for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
        std::string damaged = whole;
        damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << bit % 8));
        try {
            const Cut cut = decode_cut(damaged);
            if (cut.raster) {
                ASSERT_LT(cut.raster->cell_under({9'000, -9'000}), cut.raster->values.size());
            }
        } catch (const Malformed&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 200);
}

// The example of Reda and Andreas, "Solar Position Algorithm for Solar Radiation Applications"
// (2004): 19:30:30 UTC on 17 October 2003, at 105.1786° W. Their zenith angle allows 0.02° for the
// air.
TEST(Sun, InAGivenYearStandsWhereTheAlmanacHasIt) {
    const double utc_hour = 19 + 30.5 / 60;
    const Weather weather{.year = 2003,
                          .start_day = 290 + utc_hour / 24,
                          .start_hour = utc_hour - 105.1786 / 15,
                          .latitude_degrees = 39.742476};
    const auto [east, north, up] = weather.to_sun(0);
    EXPECT_NEAR(portable::degrees(std::acos(up)), 50.11162, 0.03);
    EXPECT_NEAR(360 + portable::degrees(std::atan2(east, north)), 194.34024, 0.03);
}

}  // namespace
}  // namespace skittish::test
