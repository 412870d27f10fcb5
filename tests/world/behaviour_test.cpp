#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "common/text.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

/// What the first `count` animals do, sampled once a second.
struct Observed {
    std::map<Action, double> share;
    double nearest_neighbour_m = 0;
    double speed = 0;
    std::set<AnimalId> drank;
};

Observed observe(World& world, AnimalId count, int seconds) {
    Observed seen;
    for (int second = 0; second < seconds; ++second) {
        run_for(world, 1);
        for (AnimalId id = 0; id < count; ++id) {
            seen.share[world.at(col::action, id)] += 1.0 / count / seconds;
            seen.speed += double{length(world.at(col::velocity, id))} / count / seconds;
            if (world.at(col::posture, id) == Posture::drinking) seen.drank.insert(id);
            EXPECT_TRUE(world.model().land.field.contains(place_of(world, id)));
        }
        seen.nearest_neighbour_m += nearest_neighbour_m(world, count) / seconds;
    }
    return seen;
}

TEST(Pasture, AnUndisturbedHourIsSpentAsRealSheepSpendIt) {
    World world(scenario_of("<water x='40' y='10' radius='6'/><herd count='20' radius='12'/>"));
    Observed seen = observe(world, 20, 3600);
    EXPECT_NEAR(seen.share[Action::graze] + seen.share[Action::ruminate], 0.75, 0.005);
    EXPECT_GT(seen.share[Action::ruminate], 0.1);
    EXPECT_EQ(seen.share[Action::flee], 0);
    EXPECT_EQ(seen.drank.size(), 20U);
    EXPECT_NEAR(seen.nearest_neighbour_m, 5.3, 0.05);
}

TEST(Pasture, ChasedSheepCloseUp) {
    for (int seed = 1; seed <= 5; ++seed) {
        World world(scenario_of(R"(<field width="400"/><herd count="20" radius="12"/>
            <animal species="wolf"><waypoint t="0" x="-30" y="0"/><waypoint t="40" x="90" y="0"/></animal>)",
                                {fmt::format("scenario.seed={}", seed)}));
        run_for(world, 12);
        EXPECT_LT(observe(world, 20, 15).nearest_neighbour_m, 1.5) << seed;
    }
}

TEST(Hunt, AWolfStalksChasesCatchesFeedsAndRests) {
    for (int seed = 1; seed <= 5; ++seed) {
        World world(shipped("hunt", {fmt::format("scenario.seed={}", seed)}));
        std::vector<Action> story;
        run_for(world, 180, [&] {
            if (std::ranges::count(story, world.at(col::action, 37)) == 0)
                story.push_back(world.at(col::action, 37));
        });
        std::erase(story, Action::wander);
        EXPECT_THAT(story,
                    testing::ElementsAre(Action::stalk, Action::chase, Action::feed, Action::rest))
            << seed;
        ASSERT_EQ(world.death_count(), 1U) << seed;
        const auto caught =
            static_cast<AnimalId>(index_of(column_of(world, col::alive), 0).value_or(0));
        EXPECT_EQ(world.at(col::action, caught), Action::dead);
        EXPECT_EQ(fear_of(world, caught), 0);
        EXPECT_LT(world.at(col::meat_s, caught), 280);
    }
}

TEST(Hunt, AScriptedWolfFrightensNeverCatchesAndStaysAtItsLastPoint) {
    World world(scenario_of(R"(<field width="12" depth="12"/><herd count="30"/>
        <animal species="wolf"><waypoint t="2" x="-5" y="-5"/><waypoint t="12" x="5" y="5"/></animal>)"));
    run_for(world, 7);
    EXPECT_NEAR(length(place_of(world, 30)), 0, 1e-4);
    run_for(world, 20);
    EXPECT_EQ(place_of(world, 30), (Vec2{5, 5}));
    EXPECT_GT(most_fear(world), 0.9);
    EXPECT_EQ(fear_of(world, 30), 0);
    EXPECT_EQ(world.death_count(), 0U);
}

/// The same scene with a drive or an emotion as shipped, and with it silenced.
struct Knockout {
    Observed with;
    Observed without;
};

Knockout knock_out(const std::string& scene, std::vector<std::string> sets, const std::string& unit,
                   bool drive, AnimalId count, int seconds) {
    sets.emplace_back("scenario.tick-rate=10");
    World whole(scenario_of(scene, sets));
    sets.push_back(unit + (drive ? ".growth=-1000" : ".threshold=1000"));
    World silenced(scenario_of(scene, sets));
    return {observe(whole, count, seconds), observe(silenced, count, seconds)};
}

const std::string pasture = "<water x='25' radius='6'/><herd count='16' radius='12'/>";

TEST(EveryDrive, OfAGrazerClaimsTime) {
    for (const auto& [drive, action, factor] :
         {std::tuple("hunger", Action::graze, 5.0), std::tuple("thirst", Action::drink, 100.0),
          std::tuple("curiosity", Action::wander, 2.0)}) {
        auto [with, without] = knock_out(pasture, {}, drive, true, 16, 1500);
        EXPECT_GT(with.share[action], factor * without.share[action]) << drive;
    }
}

TEST(EveryDrive, SexualWorksThroughDesireToDrawSheepClose) {
    for (const auto& [unit, drive] : {std::pair("sexual", true), std::pair("desire", false)}) {
        const auto [with, without] = knock_out(pasture, {"sexual.start=4"}, unit, drive, 16, 200);
        EXPECT_LT(with.nearest_neighbour_m, 0.8 * without.nearest_neighbour_m) << unit;
    }
}

TEST(EveryDrive, OfAHunterClaimsTime) {
    const std::string scene =
        "<animal species='wolf' x='-50'/><water x='-50' y='20'/><herd count='20'/>";
    for (const auto& [drive, action] :
         {std::pair("hunger", Action::chase), std::pair("thirst", Action::drink),
          std::pair("fatigue", Action::rest)}) {
        auto [with, without] = knock_out(scene, {}, std::string("wolf.") + drive, true, 1, 1800);
        EXPECT_GT(with.share[action], 0) << drive;
        EXPECT_EQ(without.share[action], 0) << drive;
    }
}

TEST(EveryEmotion, FearBunchesAndSpeeds) {
    const auto [with, without] = knock_out(pasture + wolf_at(-12, 0), {}, "fear", false, 16, 15);
    EXPECT_LT(with.nearest_neighbour_m, 0.6 * without.nearest_neighbour_m);
    EXPECT_GT(with.speed, 3 * without.speed);
}

TEST(EveryEmotion, DistressBringsALoneSheepBack) {
    const auto [with, without] =
        knock_out("<animal x='-60'/><herd count='6' radius='6'/>", {}, "distress", false, 7, 120);
    EXPECT_LT(with.nearest_neighbour_m, 0.85 * without.nearest_neighbour_m);
}

TEST(EveryEmotion, AngerSpacesOutHungryThirstySheep) {
    // Bare ground, and water behind a fence.
    const std::string scene =
        "<grass cover='0'/><water x='99' y='99' radius='1'/><herd count='16' radius='6'/>";
    const auto [with, without] = knock_out(
        scene, {"hunger.start=4", "thirst.start=4", "seek-water.bias=-1"}, "anger", false, 16, 120);
    EXPECT_GT(with.nearest_neighbour_m, 1.03 * without.nearest_neighbour_m);
}

TEST(EveryEmotion, JoyMakesContentedSheepLivelier) {
    const auto [with, without] =
        knock_out("<herd count='16' radius='12'/>",
                  {"hunger.start=-4", "hunger.growth=0", "thirst.start=-4"}, "joy", false, 16, 300);
    EXPECT_GT(with.speed, 1.15 * without.speed);
}

TEST(EveryEmotion, AngerSpeedsAWolfsChase) {
    const auto [with, without] = knock_out(
        "<animal species='wolf' x='-16'/><animal species='deer' heading='180'/><field "
        "width='1000'/>",
        {}, "wolf.anger", false, 1, 4);
    EXPECT_GT(with.speed, 1.03 * without.speed);
}

}  // namespace
}  // namespace skittish::test
