#include "world/insight.hpp"

#include <gtest/gtest.h>

#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

TEST(Insight, NamesTheActionThatTheBrainThenTakes) {
    World world(shipped("hunt"));
    for (int round = 0; round < 40; ++round) {
        run_for(world, 1);
        world.sense();
        std::vector<std::optional<Insight>> insights(38);
        for (AnimalId id = 0; id < 38; ++id) insights[id] = insight_into(world, id);
        world.think();
        for (AnimalId id = 0; id < 38; ++id) {
            const std::optional<Insight>& insight = insights[id];
            ASSERT_EQ(insight.has_value(), world.is_alive(id));
            if (!insight) continue;
            ASSERT_EQ(insight->winner, insight->program->choices[world.at(col::choice, id)]);
            ASSERT_GE(insight->lead, 0);
        }
        world.act();
    }
}

TEST(Insight, AFleeingSheepFleesBecauseOfFear) {
    World world(scenario_of("<animal heading='180'/>" + wolf_at(-5, 0, 1)));
    run_for(world, 3);
    world.sense();
    const Insight insight = insight_into(world, 0).value_or(Insight{});
    ASSERT_FALSE(insight.reasons.empty());
    EXPECT_EQ(insight.program->units[insight.winner].name, "flee");
    EXPECT_EQ(insight.program->units[insight.reasons.front().unit].name, "fear");
    EXPECT_GT(insight.reasons.front().effect, insight.lead);
    EXPECT_FALSE(insight_into(world, 1));
}

}  // namespace
}  // namespace skittish::test
