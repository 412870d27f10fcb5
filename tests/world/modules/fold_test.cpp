#include <gtest/gtest.h>

#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

/// A square pen of 10 m round the fold, open to the west.
const std::string penned_drive = R"(<tuning file="driven-ewes"/><field width="80" depth="50"/>
    <fold x="24" radius="5"/><herd count="14" x="-10" radius="2.2"/><animal species="dog" x="-16"/>
    <fence x1="19" y1="5" x2="29" y2="5"/><fence x1="29" y1="5" x2="29" y2="-5"/>
    <fence x1="19" y1="-5" x2="29" y2="-5"/>)";

int sheep_in_fold(const World& world) {
    int count = 0;
    for (AnimalId id = 0; id < 14; ++id)
        count += length(place_of(world, id) - Vec2{24, 0}) < 5 ? 1 : 0;
    return count;
}

TEST(Fold, ARunThatWaitsForItEndsWithEverySheepIn) {
    for (const std::string seed : {"1", "2", "3", "4", "5"}) {
        World world(scenario_of(penned_drive, {"scenario.until=folded", "scenario.duration=120",
                                               "scenario.seed=" + seed}));
        while (!world.over()) world.step();
        EXPECT_TRUE(world.done()) << seed;
        EXPECT_EQ(sheep_in_fold(world), 14) << seed;
    }
}

TEST(Fold, TheDogPensAHundredSheepInTwoMinutes) {
    for (const std::string placement : {"given", "random"}) {
        World world(shipped("sheepdog", {"herd.count=100", "scenario.placement=" + placement}));
        while (!world.over()) world.step();
        EXPECT_TRUE(world.done()) << placement;
    }
}

TEST(Fold, OneSheepThatTheDogCannotSeeKeepsItWaiting) {
    World world(scenario_of(
        penned_drive + R"(<animal x="-38" y="20"/><wall x1="-35" y1="-25" x2="-35" y2="25"/>)",
        {"scenario.until=folded", "scenario.duration=60"}));
    int most_in = 0;
    for (; !world.over(); world.step()) {
        most_in = std::max(most_in, sheep_in_fold(world));
        if (world.tick() % 60 != 0) continue;
        World resumed(load_scenario(world.model().recipe));
        restore_from(resumed, world);
        ASSERT_FALSE(resumed.over()) << world.tick();
    }
    EXPECT_EQ(most_in, 14);
    EXPECT_FALSE(world.done());
    EXPECT_EQ(world.time_s(), 60);
}

}  // namespace
}  // namespace skittish::test
