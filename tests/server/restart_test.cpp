#include "server/restart.hpp"

#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

TEST(Restarting, ChangesTheSeedAndTheFirstHerdAndKeepsTheRest) {
    const auto before = scenario_of(R"(<animal species="wolf"/> <herd species="goat" count="4"/>
                                       <herd count="9"/>)");
    EXPECT_EQ(first_herd_of(*before).value_or(FirstHerd{}).species, "goat");
    EXPECT_EQ(scenario_for(Restart::of(*before), *before)->recipe, before->recipe);

    const auto after = scenario_for({8, 6}, *scenario_for({7, 5}, *before));
    EXPECT_EQ(Restart::of(*after), (Restart{8, 6}));
    EXPECT_EQ(after->animals, 16);
    EXPECT_EQ(after->recipe.overrides.size(), before->recipe.overrides.size() + 2);
}

TEST(Restarting, ResizesASwarmWithinItsLimit) {
    const auto hive = scenario_of(R"(<swarm count="5"/>)");
    EXPECT_EQ(scenario_for({1, 8}, *hive)->animals, 8);
    EXPECT_THAT(input_error_of([&] { scenario_for({1, 30'000}, *hive); }),
                testing::HasSubstr("swarm.count=30000"));
}

TEST(Restarting, LeavesSingleAnimalsAsTheyAre) {
    const auto pair = scenario_of("<animal/> <animal/>");
    EXPECT_FALSE(first_herd_of(*pair));
    EXPECT_EQ(scenario_for({2, 7}, *pair)->animals, 2);
}

}  // namespace
}  // namespace skittish::test
