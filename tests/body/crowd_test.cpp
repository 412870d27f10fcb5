#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

// The largest is sorted in several parts, and the last is a crush.
TEST(Crowd, EachAnimalIsPushedAsIfEveryPairWereTried) {
    for (const auto& [count, radius_m] : {std::pair(25U, 4), {3'000U, 60}, {600U, 8}}) {
        World world(scenario_of(fmt::format("<herd count='{}' radius='{}'/>", count, radius_m)));
        run_for(world, 0.3);
        world.sense();
        const std::vector<Vec2> places = column_of(world, col::position);
        const float range_m = 1.2F;
        for (AnimalId id = 0; id < count; ++id) {
            Vec2 push;
            for (const Vec2 other : places) {
                const Vec2 away = places[id] - other;
                if (std::abs(away.x) > range_m || away == Vec2{}) continue;
                push = push + away * (std::max(1 - length(away) / range_m, 0.0F) / length(away));
            }
            ASSERT_LT(length(world.at(col::separation, id) - push), 1e-3) << id << " of " << count;
        }
    }
}

}  // namespace
}  // namespace skittish::test
