#include <fmt/core.h>
#include <gtest/gtest.h>

#include "body/motor/grazing.hpp"
#include "common/maths/random.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

float least_gap_m(const World& world, AnimalId count) {
    float least = 1e9;
    for (AnimalId a = 0; a < count; ++a) {
        for (AnimalId b = 0; b < a; ++b) {
            least =
                std::min(least, length(world.at(col::position, a) - world.at(col::position, b)) -
                                    world.at(col::radius_m, a) - world.at(col::radius_m, b));
        }
    }
    return least;
}

TEST(Grazing, TheAutomatonVisitsItsStatesAsTheThesissTableImplies) {
    // The stationary distribution of table 5.3.
    const std::array<double, 7> expected{0.2635, 0.2635, 0.0586, 0.0586, 0.0791, 0.1977, 0.0791};
    std::array<double, 7> visits{};
    Posture state = Posture::standing;
    for (std::uint32_t step = 0; step < 200'000; ++step) {
        state = next_grazing_state(state, draw(1, Purpose::review, 0, step)[0]);
        visits.at(index(state)) += 1.0 / 200'000;
    }
    for (std::size_t i = 0; i < visits.size(); ++i)
        EXPECT_NEAR(visits.at(i), expected.at(i), 0.005) << i;
}

TEST(Grazing, OnlyTheEatingStateTakesGrassAtAnyTickRate) {
    for (const int rate : {10, 60}) {
        World world(scenario_of("<herd count='30'/><grass regrowth='1e9'/>",
                                {fmt::format("scenario.tick-rate={}", rate), "hunger.growth=1"}));
        double eating_s = 0;
        double grazing_s = 0;
        run_for(world, 200, [&] {
            for (AnimalId id = 0; id < 30; ++id) {
                ASSERT_EQ(world.at(col::chewing, id) > 0,
                          world.at(col::posture, id) == Posture::eating);
                eating_s += world.at(col::chewing, id) / static_cast<float>(rate);
                grazing_s += world.at(col::action, id) == Action::graze ? 1.0 / rate : 0;
            }
        });
        double eaten = 0;
        for (int x = -99; x < 100; x += 2) {
            for (int y = -99; y < 100; y += 2)
                eaten +=
                    1 - world.state().grass.at({}, {static_cast<float>(x), static_cast<float>(y)});
        }
        EXPECT_NEAR(eaten, eating_s / 240, 0.001);
        EXPECT_NEAR(eating_s / grazing_s, 0.67, 0.06)
            << "from the table's shares and the dwell times";
    }
}

TEST(Contacts, BodiesNeverOverlapOrEnterABarrierHoweverHardTheyArePressed) {
    const std::string pen = R"(<field width="36" depth="26"/><wall x1="4" y1="-13" x2="6" y2="4"/>
        <rock x="11" y="6" radius="2"/><water x="-4" y="8" radius="2"/><fence x1="-8" y1="-6" x2="-1" y2="-7"/>
        <herd count="50" radius="11"/><herd species="deer" count="10" radius="11"/>
        <animal species="wolf"><waypoint x="-19" y="0"/><waypoint t="20" x="-19" y="14"/><waypoint t="30" x="20" y="14"/></animal>)";
    for (const std::string set : {"scenario.tick-rate=30", "scenario.tick-rate=2",
                                  "rules.flocking=off", "separation.weight=0"}) {
        World world(scenario_of(pen, {set}));
        const Barriers& barriers = world.model().land.barriers;
        std::vector<Vec2> before = column_of(world, col::position);
        float closest_m = 1e9;
        run_for(world, 30, [&] {
            closest_m = std::min(closest_m, least_gap_m(world, 60));
            for (AnimalId id = 0; id < 60; ++id) {
                ASSERT_TRUE(barriers.has_room(place_of(world, id), world.at(col::radius_m, id)))
                    << set;
                for (const Barrier& barrier : barriers.all())
                    ASSERT_FALSE(barrier.crosses(before[id], place_of(world, id))) << set;
            }
            before = column_of(world, col::position);
        });
        EXPECT_GE(closest_m, 0) << set;
        EXPECT_LT(closest_m, 0.05) << set << ": they were never pressed";
    }
}

TEST(Contacts, AnimalsThatStartOnOneSpotArePushedApart) {
    for (const std::string rules : {"", "<rules flocking='off' grazing='off'/>"}) {
        World world(scenario_of(
            rules +
            "<animal/><animal/><animal/><animal/><animal/><animal/><herd count='30' radius='0'/>"));
        run_for(world, 5);
        EXPECT_GE(least_gap_m(world, 36), 0) << rules;
    }
}

TEST(Avoidance, AnAnimalPutInsideARockStartsBesideIt) {
    const World world(scenario_of("<rock radius='3'/><animal x='1'/>"));
    EXPECT_NEAR(place_of(world, 0).x, 3.22, 0.04);
}

TEST(Avoidance, ACorneredSheepEscapesAlongTheFence) {
    for (const Vec2 wolf : {Vec2{90, 90}, Vec2{93, 93}, Vec2{88, 97}, Vec2{98, 90}}) {
        World world(scenario_of("<animal x='97' y='97' heading='225'/>" + wolf_at(wolf.x, wolf.y)));
        run_for(world, 10);
        EXPECT_GT(length(place_of(world, 0) - wolf), 15) << wolf.x << ' ' << wolf.y;
    }
}

TEST(Avoidance, AFleeingSheepGoesRoundARockOrAWall) {
    for (const std::string barrier :
         {"<rock x='6' radius='3'/>", "<wall x1='4' y1='-5' x2='4' y2='5'/>"}) {
        World world(scenario_of("<animal heading='180'/>" + wolf_at(-4, 0) + barrier));
        run_for(world, 8);
        EXPECT_GT(length(place_of(world, 0) - Vec2{-4, 0}), 15) << barrier;
    }
}

TEST(Gravity, AnAnimalInTheAirFallsAsTheEquationSays) {
    World world(scenario_of("<animal z='20'/>"));
    run_for(world, 1.5);
    EXPECT_NEAR(world.at(col::z, 0), 20 - 0.5 * 9.80665 * 1.5 * 1.5, 1e-3);
    EXPECT_EQ(place_of(world, 0), Vec2{});
    run_for(world, 1);
    EXPECT_EQ(world.at(col::z, 0), 0);
    EXPECT_EQ(world.at(col::vz, 0), 0);
}

TEST(Starvation, KillsOnlyIfTheRuleIsOn) {
    const std::string desert = "<grass cover='0'/><animal/>";
    World spared(scenario_of(desert, {"needs.starves=10", "needs.parches=10"}));
    run_for(spared, 20);
    EXPECT_EQ(spared.death_count(), 0U);

    for (const auto& [need, cause] : {std::pair("starves", Death::Cause::starved),
                                      std::pair("parches", Death::Cause::parched)}) {
        World world(scenario_of(desert, {"rules.starvation=on", fmt::format("needs.{}=10", need)}));
        run_for(world, 9.9);
        EXPECT_EQ(world.death_count(), 0U);
        run_for(world, 0.2);
        ASSERT_EQ(world.death_count(), 1U);
        EXPECT_EQ(world.state().deaths.of_species(0).at(index(cause)), 1U);
        EXPECT_EQ(world.at(col::action, 0), Action::dead);
    }

    World fed(
        scenario_of("<animal/><water x='9'/>", {"rules.starvation=on", "needs.starves=2500",
                                                "needs.parches=3000", "scenario.tick-rate=5"}));
    run_for(fed, 10'000);
    EXPECT_EQ(fed.death_count(), 0U);
}

}  // namespace
}  // namespace skittish::test
