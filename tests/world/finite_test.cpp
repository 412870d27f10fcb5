#include <gmock/gmock.h>

#include <limits>

#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

using Spoilt = View<Writes<col::velocity, col::meat_s>>;

constexpr float poison = std::numeric_limits<float>::quiet_NaN();

/// Spoils a world's herd between the thinking and the acting of tick 10, and then runs it on.
std::string complaint_after(const std::function<void(const Spoilt&)>& spoil) {
    World world(scenario_of("<herd count='5' radius='90'/><animal species='deer'/>"));
    while (world.tick() < 10) world.step();
    try {
        world.sense();
        world.think();
        spoil(const_cast<Herd&>(world.herd()));  // NOLINT(*-const-cast)
        world.act();
        run_for(world, 3);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "";
}

TEST(Finite, ANaNStopsTheRunAndIsNamedWithItsTickAndAnimal) {
    EXPECT_EQ(complaint_after([](const Spoilt& /*herd*/) {}), "");
    EXPECT_THAT(complaint_after([](const Spoilt& herd) { herd[col::velocity].x[5] = poison; }),
                testing::HasSubstr("in tick 10: animal 5 (deer) has a NaN in its body.velocity"));
}

TEST(Finite, OneThatMovesNothingIsFoundAtTheNextFullCheck) {
    EXPECT_THAT(
        complaint_after([](const Spoilt& herd) {
            herd[col::meat_s][3] = std::numeric_limits<float>::infinity();
        }),
        testing::HasSubstr("in tick 64: animal 3 (sheep) has an infinity in its body.meat"));
}

}  // namespace
}  // namespace skittish::test
