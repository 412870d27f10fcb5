// What keeps large input cheap. The times themselves are in the benchmarks.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

TEST(Growth, AnimalsThatAreGivenOneSpotStartRoundItAndNotInAPile) {
    std::string nearly;
    for (int i = 0; i < 300; ++i) nearly += fmt::format("<animal x='{}'/>", 5 + i * 1e-4);
    for (const std::string& body : {repeated("<animal x='5'/>", 300), nearly}) {
        const World world(scenario_of(body));
        EXPECT_EQ(place_of(world, 0), (Vec2{5, 0}));
        EXPECT_GT(nearest_neighbour_m(world, 300), 0.5);
        for (AnimalId id = 0; id < 300; ++id)
            EXPECT_LT(length(place_of(world, id) - Vec2{5, 0}), 15);
    }
}

TEST(Growth, APileOfScriptedAnimalsIsFeltAsAFewAndStillKeptClearOf) {
    World world(scenario_of(repeated("<animal><waypoint x='0.1' y='0.1'/></animal>", 2'000) +
                            "<animal x='-4' y='0.1'><goal x='4' y='0.1'/></animal>"));
    run_for(world, 10, [&] {
        std::size_t felt = 0;
        world.neighbours().crowd.for_each_in(Box{}.grown(99), [&](const auto&...) { ++felt; });
        ASSERT_LE(felt, 65U);
        ASSERT_GT(length(place_of(world, 2'000) - place_of(world, 0)), 0.4);
    });
}

TEST(Growth, TooManyBarriersAreRefused) {
    EXPECT_THAT(
        input_error_of([] { scenario_of(repeated("<tree/>", 250'001)); }),
        testing::HasSubstr("expected at most 250,000 walls, fences, rocks, trees and ponds"));
}

TEST(Growth, SettingUpManyAnimalsReportsItsProgress) {
    std::vector<std::pair<AnimalId, AnimalId>> reports;
    starting_places(
        *scenario_of("<field width='9000' depth='9000'/><herd count='500001' radius='4000'/>"), 1,
        {}, [&](AnimalId placed, AnimalId all) { reports.emplace_back(placed, all); });
    EXPECT_THAT(reports, testing::ElementsAre(testing::Pair(500'000, 500'001)));
}

}  // namespace
}  // namespace skittish::test
