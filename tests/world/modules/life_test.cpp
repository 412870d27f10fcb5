#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/breeders.hpp"
#include "world/modules/generations/life_cycle.hpp"

namespace skittish::test {
namespace {

std::uint64_t deaths_by(const World& world, Death::Cause cause) {
    return world.state().deaths.of_species(0).at(index(cause));
}

TEST(Life, APairHasALitterThatIsBornSmallBesideItsMotherAndGrowsUp) {
    World world(voles("", {"herd.count=2", "life.rest=0", "life.span=1000", "life.capacity=4"}));
    const std::vector<Descent> litter = births_in(world, 2);
    ASSERT_EQ(litter.size(), 2U);
    for (AnimalId id = 2; const Descent& young : litter) {
        EXPECT_EQ(std::tuple(young.id, young.mother, young.father), std::tuple(id, 0, 1));
        EXPECT_NEAR(length(place_of(world, id) - place_of(world, 0)), 0.2, 1e-3);
        EXPECT_FLOAT_EQ(world.at(col::radius_m, id), 0.05F);
        EXPECT_EQ(world.sense_of(id, "young"), 1);
        EXPECT_EQ(world.at(col::generation, id++), 1U);
    }
    run_for(world, 5);
    EXPECT_FLOAT_EQ(world.at(col::radius_m, 2), 0.075F);
    run_for(world, 5);
    EXPECT_FLOAT_EQ(world.at(col::radius_m, 2), 0.1F);
    EXPECT_EQ(world.sense_of(2, "young"), 0);
}

TEST(Life, NoneIsBornWithoutAMaleOrDesireOrFood) {
    const auto births_with = [](const std::vector<std::string>& sets) {
        World world(voles("", sets));
        return births_in(world, 6).size();
    };
    EXPECT_EQ(births_with({}), 20U);
    EXPECT_EQ(births_with({"herd.sex=female"}), 0U);
    EXPECT_EQ(births_with({"life.desire=0.6"}), 0U);
    EXPECT_EQ(births_with({"life.cost=1"}), 0U);
    EXPECT_EQ(births_with({"life.cost=0.6"}), 10U);
    EXPECT_EQ(births_with({"life.fed=1", "life.rest=4", "needs.starves=100"}), 0U);
}

TEST(Life, AFemaleWalksToAMaleThatSheSeesAndTheYoungFollowHer) {
    World world(
        voles("", {"herd.count=2", "herd.radius=25", "life.mates-within=1", "life.weans=500",
                   "life.span=2000", "life.capacity=4", "life.follows=2"}));
    ASSERT_GT(length(place_of(world, 0) - place_of(world, 1)), 10);
    ASSERT_EQ(births_in(world, 60).size(), 2U);
    EXPECT_LT(length(place_of(world, 0) - place_of(world, 1)), 1.5);

    world.apply(input::Set{"wander.bias", "1"});
    const Vec2 start = place_of(world, 0);
    float farthest_m = 0;
    run_for(world, 100, [&] {
        farthest_m = std::max(farthest_m, length(place_of(world, 0) - start));
        ASSERT_LT(length(place_of(world, 2) - place_of(world, 0)), 5);
    });
    EXPECT_GT(farthest_m, 10);
}

TEST(Life, TheOldDieAndTheirCarcassesDecayAndLeaveNothingBehind) {
    World world(voles("", {"herd.count=100", "life.litter=0"}));
    run_for(world, 4);
    EXPECT_EQ(world.death_count(), 0U);
    run_for(world, 36);
    EXPECT_EQ(deaths_by(world, Death::Cause::aged), 100U);
    run_for(world, 2);
    EXPECT_EQ(world.herd().size(), 0U);
}

TEST(Life, ABreederStarvesWithNoRuleAndSoonerForWhatItSpends) {
    const auto lasts_s = [](const std::string& parts, std::vector<std::string> sets) {
        sets.insert(sets.end(),
                    {"herd.count=1", "life.span=1e4", "life.decays=9", "needs.starves=60"});
        World world(voles(parts, sets));
        while (world.death_count() == 0) world.step();
        EXPECT_EQ(deaths_by(world, Death::Cause::starved), 1U);
        const double died_s = world.time_s();
        run_for(world, 1);
        EXPECT_EQ(world.at(col::meat_s, 0), 0);
        return died_s;
    };
    EXPECT_EQ(lasts_s("", {}), 60);
    // It is halfway between its bounds, so it pays half of the cost.
    EXPECT_NEAR(lasts_s("<gene name='speed' low='2' high='4' spread='0' cost='2'/>", {}), 30, 1);
    // It puffs once a second, and each puff costs 3 s more.
    EXPECT_NEAR(lasts_s("<gland odour='joy' emotion='desire' repeat-while='condition'/>",
                        {"life.puff-cost=3"}),
                15, 1);
}

TEST(Life, TheSexesDifferInAValueOfTheBodyOrOfTheBrain) {
    World world(voles(R"(<male><set path="body.radius" value="0.2"/></male>
                         <female><set path="wander.bias" value="1"/></female>)",
                      {"life.newborn=1"}));
    ASSERT_FALSE(births_in(world, 6).empty());
    run_for(world, 0.5);
    for (const AnimalId id : world.herd().ids()) {
        const bool is_male = world.at(col::sex, id) == Sex::male;
        EXPECT_FLOAT_EQ(world.at(col::radius_m, id), is_male ? 0.2F : 0.1F) << id;
        EXPECT_EQ(world.at(col::action, id), is_male ? Action::stand : Action::wander) << id;
    }
}

TEST(Life, ASteadyPopulationHoldsOnlyItsLivingAndItsFreshDead) {
    World world(voles("", {"herd.count=100", "life.capacity=100"}));
    run_for(world, 1000, [&] {
        ASSERT_NEAR(static_cast<double>(world.census().living_count()), 100, 15);
        ASSERT_LT(world.herd().size(), 140U);
    });
    EXPECT_GT(world.birth_count(), 2000U);
}

TEST(Life, APopulationThatExplodesEndsTheRunAtItsLimit) {
    World world(voles("", {"scenario.population-limit=500"}));
    while (!world.over()) world.step();
    EXPECT_TRUE(world.at_limit());
    EXPECT_LT(world.time_s(), 100);
    EXPECT_THAT(world.census().living_count(), testing::AllOf(testing::Gt(400), testing::Le(500)));
}

TEST(Life, ACheckpointFromAmongTheBirthsGoesOnAsTheRunDid) {
    World world(abridged("generations"));
    run_for(world, 200.4);
    ASSERT_GT(world.birth_count(), 100U);
    World restored(abridged("generations"));
    restore_from(restored, world);
    for (World* const each : {&world, &restored}) run_for(*each, 50);
    EXPECT_EQ(restored.hash(), world.hash());
    EXPECT_EQ(restored.birth_count(), world.birth_count());
}

TEST(Life, SheepAloneLevelOffInProportionToTheirGrass) {
    const auto level_on = [](int width_m) {
        World world(
            shipped("generations", {"wolves.count=0", "flock.count=100", "field.depth=60",
                                    "flock.depth=50", "flock.width=50", "wolves.width=50",
                                    "wolves.depth=50", fmt::format("field.width={}", width_m)}));
        run_for(world, 800);
        double sum = 0;
        run_for(world, 800, [&] { sum += static_cast<double>(world.census().living_count()); });
        return sum / (800 * world.model().tick_rate_hz);
    };
    // Each 2 m cell grows 3 s of eating in 180 s, and a second of eating feeds a sheep for 13.
    const double most_on_60_m = 60.0 * 60 / 4 * 3 / 180 * 13;
    const double level = level_on(60);
    EXPECT_THAT(level / most_on_60_m, testing::AllOf(testing::Gt(0.5), testing::Lt(1)));
    EXPECT_NEAR(level_on(120) / level, 2, 0.3);
}

TEST(Confusion, AHunterKeepsItsEyeOnOneOfACrowdOnceInSoManyStrikes) {
    const auto share_caught = [](int sheep, int by) {
        constexpr int seeds = 200;
        World world(scenario_of(
            fmt::format(R"(<herd count="{}" radius="1.5"/><animal species="breeding-wolf" x="6"
                heading="180"/>)",
                        sheep),
            {"scenario.tick-rate=5", "rules.escape=off", "rules.grazing=off", "rules.flocking=off",
             "hungry.bias=2", fmt::format("confusion.by={}", by)}));
        double caught = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            world.reset(seed);
            run_for(world, 8);
            caught += world.death_count() > 0 ? 1 : 0;
        }
        return caught / seeds;
    };
    EXPECT_EQ(share_caught(1, 1), 1);
    EXPECT_EQ(share_caught(4, 0), 1);
    EXPECT_NEAR(share_caught(4, 1), 1.0 / 4, 0.08);
}

}  // namespace
}  // namespace skittish::test
