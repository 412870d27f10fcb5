#include <fmt/core.h>
#include <gmock/gmock.h>

#include "common/sources.hpp"
#include "tests/support/files.hpp"
#include "tests/support/outlines.hpp"
#include "tests/support/worlds.hpp"
#include "world/modules/formations/control.hpp"

namespace skittish::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<Vec2> first_places(const World& world, AnimalId count) {
    std::vector<Vec2> places(count);
    for (AnimalId id = 0; id < count; ++id) places[id] = place_of(world, id);
    return places;
}

/// How many of the first herd are inside `points`.
std::ptrdiff_t count_inside(const World& world, const std::string& points) {
    const shapes::Polygon polygon(shapes::parse_points(points));
    return std::ranges::count_if(first_places(world, world.model().groups[0].count),
                                 [&](Vec2 place) { return polygon.contains(place); });
}

void expect_formed(const World& world, const std::string& points) {
    const AnimalId count = world.model().groups[0].count;
    EXPECT_EQ(count_inside(world, points), count) << points;
    EXPECT_LT(voronoi_variation(shapes::Polygon(shapes::parse_points(points)),
                                first_places(world, count)),
              0.15)
        << points;
}

TEST(Formation, AHundredAnimalsFillASquareAStarAndAnLEvenly) {
    for (const char* group : {"herd", "swarm"}) {
        for (const std::string& points : trial_outlines()) {
            World world(scenario_of(
                fmt::format(R"(<{0} count="100"><formation points="{1}"/></{0}>)", group, points)));
            run_for(world, 100);
            expect_formed(world, points);
        }
    }
}

TEST(Formation, AHerdFillsOneWithNoRoomToPassIn) {
    const std::string points = "20,0 28,0 28,8 20,8";
    World world(scenario_of(R"(<herd count="100"><formation points=")" + points + R"("/></herd>)"));
    run_for(world, 180);
    expect_formed(world, points);
}

TEST(Formation, AnimalsWalkThereAtTheirOwnSpeedsAndRoundAWall) {
    const std::string points = "40,-5 50,-5 50,5 40,5";
    World world(scenario_of(R"(<wall x1="25" y1="-15" x2="25" y2="15"/>
        <herd count="12"><formation points=")" +
                            points + R"("/></herd>)"));
    run_for(world, 5);
    std::vector<float> speeds(12);
    for (AnimalId id = 0; id < 12; ++id) speeds[id] = length(world.at(col::velocity, id));
    EXPECT_GT(std::ranges::max(speeds) - std::ranges::min(speeds), 0.05F);
    EXPECT_LT(std::ranges::max(speeds), 1.5F);
    run_for(world, 120);
    EXPECT_EQ(count_inside(world, points), 12);
}

TEST(Formation, AScareBreaksItAndItFormsAgain) {
    const std::string& star = trial_outlines()[1];
    World world(
        scenario_of(R"(<herd count="100" radius="15"><formation points=")" + star + R"("/></herd>
        <animal species="wolf"><waypoint t="60" x="-90"/><waypoint t="60" x="-10" y="-2"/>
        <waypoint t="65"/><waypoint t="65" x="-9000"/></animal>)"));
    run_for(world, 59);
    expect_formed(world, star);
    run_for(world, 16);
    EXPECT_LT(count_inside(world, star), 50);
    run_for(world, 200);
    expect_formed(world, star);
}

TEST(Formation, ShapesMorphInTurnAndAreHeldAndThenTheHerdIsFree) {
    const std::string west = "-20,-5 -10,-5 -10,5 -20,5";
    const std::string east = "10,-5 20,-5 15,8";
    World world(scenario_of(fmt::format(
        R"(<herd count="20" x="-15" radius="5"><formation points="{}" hold="30"/>
           <formation points="{}" morph="100" hold="30"/></herd>)",
        west, east)));
    run_for(world, 29);
    EXPECT_EQ(count_inside(world, west), 20);
    run_for(world, 51);
    EXPECT_EQ(count_inside(world, "-7,-6 6,-6 6,8 -7,8"), 20) << "halfway";
    run_for(world, 79);
    EXPECT_EQ(count_inside(world, east), 20);
    EXPECT_EQ(std::ranges::count(column_of(world, col::action), Action::travel), 20);
    run_for(world, 3);
    EXPECT_EQ(std::ranges::count(column_of(world, col::action), Action::travel), 0);
}

TEST(Formation, ASwarmMakesOneUprightAndWithDepth) {
    World world(scenario_of(R"(<swarm count="80">
        <formation shape="square" size="6" y="3" z="9" depth="2" upright="on"/></swarm>)"));
    run_for(world, 20);
    const auto expect_range = [](std::span<const float> column, float low, float high) {
        EXPECT_NEAR(std::ranges::min(column), low + 0.25F, 0.26F);
        EXPECT_NEAR(std::ranges::max(column), high - 0.25F, 0.26F);
    };
    expect_range(values_of<col::position>(world.herd()).x, -3, 3);
    expect_range(values_of<col::position>(world.herd()).y, 2, 4);
    expect_range(values_of<col::z>(world.herd()), 6, 12);
}

TEST(Formation, EveryShippedShapeFitsAnyHerdAndNeedsNoDiskAgain) {
    ASSERT_THAT(shipped_names("shapes"), testing::Contains("star"));
    for (const std::string& name : shipped_names("shapes")) {
        for (const unsigned count : {0, 1, 2, 60}) {
            const auto scenario = scenario_of(
                fmt::format(R"(<herd count="{}"><formation shape="{}"/></herd>)", count, name));
            EXPECT_EQ(formations_in(scenario->modules)[0][0].places.size(), count);
            if (count < 60) continue;
            EXPECT_EQ(formations_in(load_scenario(scenario->recipe)->modules)[0][0].places,
                      formations_in(scenario->modules)[0][0].places);
        }
    }
}

TEST(Formation, ABadOneIsRefusedWithItsLine) {
    for (const auto& [attributes, why] :
         {std::pair{R"(points="0,0 30,30 30,0 0,30")", "cross itself"},
          {R"(points="")", "expected a value"},
          {R"(points="0,0 10,10 20,20")", "in one line"},
          {"", "expected either points"},
          {R"(points="0,0 3,0 0,3")", "it has 4.5 m², and 50 of these animals need 25.6"},
          {R"(shape="star" size="4")", "room for the herd"},
          {R"(points="0,0 300,0 0,30")", "within the field"},
          {R"(shape="stra")", "did you mean star?"},
          {R"(shape="missing.svg#a")", "missing.svg: No such file"},
          {R"(shape="star" depth="2")", "only in a <swarm>"},
          {R"(shape="star" at="9"/><formation shape="star" at="3")", "expected later than 9"},
          {R"(shape="star" sise="30")", "did you mean size?"}}) {
        const std::string body =
            fmt::format("<herd count=\"50\">\n<formation {}/></herd>", attributes);
        EXPECT_THAT(input_error_of([&] { scenario_of(body); }),
                    AllOf(StartsWith("test.xml:2: "), HasSubstr(why)));
    }
}

TEST(Formation, AWorldCarriesOnExactlyFromMidMorphAndMidScare) {
    const auto scenario = shipped("formations", {"heart.at=70", "heart.hold=5"});
    const auto again = load_scenario(scenario->recipe);
    World whole(scenario);
    for (const double seconds : {0.0, 5.5, 47.0, 18.0}) {
        run_for(whole, seconds);
        World resumed(again);
        restore_from(resumed, whole);
        run_for(whole, 2);
        run_for(resumed, 2);
        EXPECT_EQ(resumed.hash(), whole.hash()) << whole.time_s();
    }
}

}  // namespace
}  // namespace skittish::test
