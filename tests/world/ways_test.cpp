#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numeric>

#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"
#include "world/inputs/records.hpp"

namespace skittish::test {
namespace {

/// A fence up the middle of a 60 m field, with 3 m gates at y = 5 and y = -20.
std::string two_gates() {
    return R"(<field width="60" depth="60"/><event set="flight-zone.ignores" value="person"/>
        <fence y1="-30" y2="-21.5"/><gate name="far" x1="0" y1="-21.5" x2="0" y2="-18.5"/>
        <fence y1="-18.5" y2="3.5"/><gate name="near" x1="0" y1="3.5" x2="0" y2="6.5"/>
        <fence y1="6.5" y2="30"/>)";
}

/// Where animal 0 first crosses x = 0.
std::optional<float> crossing_y(World& world, double seconds) {
    std::optional<float> y;
    run_for(world, seconds, [&] {
        if (!y && place_of(world, 0).x > 0) y = place_of(world, 0).y;
    });
    return y;
}

TEST(Goal, AnAnimalWalksToItAndStays) {
    for (const std::string species : {"sheep", "deer", "wolf", "dog"}) {
        World world(
            scenario_of("<animal y='9' species='" + species + "'><goal x='60' y='40'/></animal>"));
        run_for(world, 100);
        EXPECT_LT(length(place_of(world, 0) - Vec2{60, 40}), 1) << species;
        run_for(world, 600);
        EXPECT_LT(length(place_of(world, 0) - Vec2{60, 40}), 1) << species;
    }
}

TEST(Goal, SeveralAreTakenInTurnAndThenTheAnimalIsFree) {
    World world(
        scenario_of("<animal><goal x='10' at='5'/><goal x='10' y='10' stay='20'/></animal>"));
    run_for(world, 4);
    EXPECT_NE(world.at(col::action, 0), Action::travel);
    float nearest_m = 100;
    run_for(world, 36,
            [&] { nearest_m = std::min(nearest_m, length(place_of(world, 0) - Vec2{10, 0})); });
    EXPECT_LT(nearest_m, 1);
    EXPECT_LT(length(place_of(world, 0) - Vec2{10, 10}), 1);
    run_for(world, 20);
    EXPECT_NE(world.at(col::action, 0), Action::travel);
}

TEST(Goal, ItYieldsToFearAndIsTakenUpAgain) {
    World world(scenario_of("<animal heading='0'><goal x='30'/></animal>" + wolf_at(20, 0, 15)));
    bool fled = false;
    run_for(world, 15, [&] { fled = fled || world.at(col::action, 0) == Action::flee; });
    EXPECT_TRUE(fled);
    run_for(world, 150);
    EXPECT_LT(length(place_of(world, 0) - Vec2{30, 0}), 1);
}

TEST(Gates, AnAnimalTakesTheNearerAndThenTheOtherWhenThatShuts) {
    const std::string walker = "<animal x='-20'><goal x='20'/></animal>";
    World open(scenario_of(walker + two_gates()));
    EXPECT_NEAR(crossing_y(open, 60).value_or(99), 5, 1.5);
    World shut(scenario_of(walker + two_gates() + "<event at='10' set='near.open' value='off'/>"));
    EXPECT_NEAR(crossing_y(shut, 90).value_or(99), -20, 1.5);
    EXPECT_LT(length(place_of(shut, 0) - Vec2{20, 0}), 1);
}

TEST(Gates, AnEnemyThatIsRememberedBarsTheNearerAndAStrangerDoesNot) {
    for (const bool shouted : {true, false}) {
        World world(scenario_of(
            "<animal x='-20' brain='companion'><goal x='20' at='20'/></animal>" + two_gates() +
            "<animal species='person'><waypoint x='-10' y='5'/><waypoint t='5' x='-10'/><waypoint "
            "t='15' x='-1' y='7.5'/>" +
            (shouted ? "<deed do='shout' at='1'/>" : "") + "</animal>"));
        EXPECT_NEAR(crossing_y(world, 130).value_or(99), shouted ? -20 : 5, 1.5) << shouted;
        EXPECT_LT(length(place_of(world, 0) - Vec2{20, 0}), 1) << shouted;
    }
}

TEST(Gates, WithBothShutItReportsNoRouteAndStandsUntilOneOpens) {
    World world(scenario_of("<animal x='-20'><goal x='20'/></animal>" + two_gates(),
                            {"near.open=off", "far.open=off"}));
    run_for(world, 1);
    const Vec2 place = place_of(world, 0);
    const Vec2 heading = world.at(col::heading, 0);
    run_for(world, 60, [&] {
        ASSERT_EQ(world.sense_of(0, "no-route"), 1);
        ASSERT_EQ(place_of(world, 0), place);
        ASSERT_EQ(world.at(col::heading, 0), heading);
    });
    world.apply(input::Set{"far.open", "on"});
    EXPECT_NEAR(crossing_y(world, 90).value_or(99), -20, 1.5);
    EXPECT_EQ(world.sense_of(0, "no-route"), 0);
}

TEST(Gates, TwoHundredSheepPassOneOfThreeMetres) {
    for (const std::string seed : {"1", "2"}) {
        World world(
            scenario_of("<herd count='200' x='-14' radius='12'><goal x='17'/></herd>" + two_gates(),
                        {"far.open=off", "scenario.seed=" + seed}));
        run_for(world, 150);
        EXPECT_GT(std::ranges::min(values_of<col::position>(world.herd()).x), 1) << seed;
    }
}

TEST(Water, AThirstyAnimalGoesRoundAWallToIt) {
    World world(scenario_of(
        R"(<animal x="-3"/><wall x1="0" y1="-60" x2="0" y2="40"/><wall x1="0" y1="40" x2="-20" y2="40"/>
        <water x="8" radius="3"/>)",
        {"thirst.start=4", "hunger.start=-4"}));
    bool drank = false;
    run_for(world, 200, [&] { drank = drank || world.at(col::posture, 0) == Posture::drinking; });
    EXPECT_TRUE(drank);
}

TEST(Water, OneThatIsWalledOffIsPassedOverOrGivenUp) {
    const std::string walled =
        R"(<field width="60" depth="60"/><animal x="-3"/><wall y1="-30" y2="30"/><water x="8" radius="3"/>)";
    World other(
        scenario_of(walled + "<water x='-25' radius='2'/>", {"thirst.start=4", "hunger.start=-4"}));
    bool drank = false;
    run_for(other, 60, [&] { drank = drank || other.at(col::posture, 0) == Posture::drinking; });
    EXPECT_TRUE(drank);

    World none(scenario_of(walled, {"thirst.start=4", "hunger.start=-4"}));
    run_for(none, 1);
    run_for(none, 60, [&] { ASSERT_NE(none.at(col::action, 0), Action::drink) << none.time_s(); });
}

TEST(Rock, ItHidesAPredator) {
    const std::string scene = "<rules grazing='off'/><animal heading='0'/>" + wolf_at(10, 0);
    World hidden(scenario_of(scene + "<rock x='5' radius='1'/>"));
    World seen(scenario_of(scene + "<rock x='5' y='1.2' radius='1'/>"));
    EXPECT_EQ(peak_fear(hidden, 0, 3), 0);
    EXPECT_GT(peak_fear(seen, 0, 3), 0.5);
}

/// Five cells by five at any angle, each inner wall there by chance, so some goals are cut off.
struct Maze {
    static constexpr int side = 5;

    std::string xml;
    std::vector<Barrier> walls;
    Vec2 start;
    Vec2 goal;
    bool reachable = false;

    explicit Maze(std::uint64_t seed) {
        const auto chance = draw(seed, Purpose::review, 0, 0);
        const float cell_m = 1.2F + 3 * chance[0];
        const Vec2 turn = portable::direction(6.3 * chance[1]);
        const auto at = [&](double column, double row) {
            return rotated(Vec2{static_cast<float>(column), static_cast<float>(row)} * cell_m,
                           turn);
        };
        std::vector<int> region(std::size_t{side} * side);
        std::iota(region.begin(), region.end(), 0);
        const auto wall_or_join = [&](bool wall, Vec2 a, Vec2 b, int one, int other) {
            if (!wall) {
                std::ranges::replace(region, int{region.at(one)}, int{region.at(other)});
                return;
            }
            walls.push_back({Barrier::Kind::wall, a, b, 0});
            xml += fmt::format("<{} x1='{}' y1='{}' x2='{}' y2='{}'/>",
                               one % 3 == 0 ? "fence" : "wall", a.x, a.y, b.x, b.y);
        };
        for (int line = 0; line <= side; ++line) {
            for (int i = 0; i < side; ++i) {
                const auto there = draw(seed, Purpose::review, line + 1, i);
                const bool edge = line == 0 || line == side;
                wall_or_join(edge || there[0] < 0.38, at(line, i), at(line, i + 1),
                             i * side + line - 1, i * side + line);
                wall_or_join(edge || there[1] < 0.38, at(i, line), at(i + 1, line),
                             (line - 1) * side + i, line * side + i);
            }
        }
        start = at(0.5, 0.5);
        goal = at(side - 0.5, side - 0.5);
        reachable = region.front() == region.back();
    }
};

TEST(Mazes, EveryReachableGoalIsReachedAndNoWallIsCrossed) {
    int reachable = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const Maze maze(seed);
        const double speed = std::array{0.5, 1.0, 3.0, 8.0, 30.0}.at(seed % 5);
        const int rate = std::array{1, 2, 5, 10, 30, 30, 120}.at(seed % 7);
        World world(scenario_of(
            maze.xml +
                fmt::format(
                    "<animal x='{}' y='{}'><goal x='{}' y='{}' radius='0.3' speed='{}'/></animal>",
                    maze.start.x, maze.start.y, maze.goal.x, maze.goal.y, speed),
            {"scenario.tick-rate=" + std::to_string(rate), "motion.top-speed=30",
             "rules.stamina=off"}));
        const auto arrived = [&] { return length(place_of(world, 0) - maze.goal) < 0.3F; };
        while (world.time_s() < (maze.reachable ? 400 : 3) && !arrived()) {
            const Vec2 before = place_of(world, 0);
            world.step();
            for (const Barrier& wall : maze.walls)
                ASSERT_FALSE(wall.crosses(before, place_of(world, 0))) << seed;
        }
        EXPECT_EQ(arrived(), maze.reachable) << seed;
        EXPECT_EQ(world.sense_of(0, "no-route"), maze.reachable ? 0 : 1) << seed;
        reachable += maze.reachable ? 1 : 0;
    }
    EXPECT_GT(reachable, 80);
    EXPECT_LT(reachable, 180);
}

TEST(Routes, ARowOfTreesIsAWallAndAWoodIsNot) {
    std::string row = "<field width='40' depth='40'/><animal x='-5'><goal x='5'/></animal>";
    for (int i = 0; i < 36; ++i) row += fmt::format("<tree y='{}'/>", -19.8 + 0.9 * i);
    std::string wood = "<animal x='-22' y='0.1'><goal x='22'/></animal>";
    for (int i = 0; i < 400; ++i)
        wood += fmt::format("<tree x='{}' y='{}'/>", i % 20 * 2 - 20, i / 20 * 2 - 20);
    for (const std::string& body : {row, wood}) {
        World world(scenario_of(body));
        run_for(world, 90);
        EXPECT_LT(length(place_of(world, 0) - world.at(col::goal_place, 0)), 1);
    }
}

TEST(Goal, ThatABrainCannotTravelToIsWarnedOf) {
    Warnings warnings;
    parse_scenario("a.xml", R"(<scenario><animal><goal x="9"/></animal>
        <animal species="chaser"><goal x="9"/></animal></scenario>)",
                   {}, warnings);
    ASSERT_EQ(warnings.lines().size(), 1U);
    EXPECT_TRUE(warnings.lines()[0].starts_with("a.xml:2: warning: this animal's brain has no"));
}

}  // namespace
}  // namespace skittish::test
