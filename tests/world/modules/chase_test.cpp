#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

/// When the escaper is caught, with strength checked on the way.
std::optional<double> catch_time_s(const std::vector<std::string>& sets) {
    World world(shipped("chase", sets));
    while (!world.over() && world.deaths().empty()) {
        world.step();
        EXPECT_THAT(column_of(world, col::strength),
                    testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1))));
        for (const AnimalId id : {0, 1}) EXPECT_NEAR(length(place_of(world, id)), 5, 0.15);
    }
    return world.deaths().empty() ? std::nullopt : std::optional(world.time_s());
}

/// The paper's equations on a line, in small steps of doubles.
double catch_time_on_paper_s() {
    constexpr double quarter = std::numbers::pi / 2;
    constexpr double dt = 1e-3;
    const std::array mass{70.0, 75.0};
    const std::array most{10'000.0, 11'000.0};
    std::array strength = most;
    std::array speed{0.0, 0.0};
    double gap = 5 * std::numbers::pi;
    double t = 0;
    while (gap > 0.5) {
        const double d = gap / (5 * std::numbers::pi) * quarter;
        const auto surprise = [&](int at) {
            return std::sin(speed.at(at) / std::sqrt(100 / (0.01 * mass.at(at))) * quarter);
        };
        const auto spent = [&](int who) {
            return std::cos(strength.at(who) / most.at(who) * quarter);
        };
        const std::array emotion{
            (std::cos(d) + 3 * std::sin(d * t / 60) + surprise(1) + spent(0)) / 6,
            (std::sin(d * t / 60) + 2 * std::cos(d * t / 60) + surprise(0) + 2 * spent(1)) / 6};
        for (const int i : {0, 1}) {
            const double share = strength.at(i) / most.at(i);
            const double force =
                100 * std::sin(share * quarter) * std::cos(emotion.at(i) * quarter);
            speed.at(i) += (force / mass.at(i) - 0.01 * speed.at(i) * speed.at(i)) * dt;
            strength.at(i) = std::min(
                strength.at(i) + (150 * std::cos(share) - force * speed.at(i)) * dt, most.at(i));
        }
        gap += (speed[1] - speed[0]) * dt;
        t += dt;
    }
    return t;
}

TEST(Chase, TheCatchComesWhenThePapersEquationsSay) {
    EXPECT_NEAR(catch_time_on_paper_s(), 12.1, 0.05);
    EXPECT_NEAR(catch_time_s({}).value_or(0), 12.0, 0.05);
    EXPECT_NEAR(catch_time_s({"scenario.tick-rate=30"}).value_or(0), 12.1, 0.6);
}

TEST(Chase, AnEscaperWith140NewtonsGetsAway) {
    EXPECT_EQ(catch_time_s({"escaper.stamina.force=140"}), std::nullopt);
}

TEST(Stamina, ARunnerTiresToTheSpeedThatItsLungsCanKeepUpAndThenRecovers) {
    World world(
        scenario_of("<field width='4000'/><animal x='-1900'><goal x='1900' speed='8'/></animal>",
                    {"motion.top-speed=8", "individuals.speed=0"}));
    run_for(world, 4);
    EXPECT_GT(length(world.at(col::velocity, 0)), 7.5);
    run_for(world, 300);
    const float strength = world.sense_of(0, "strength");
    EXPECT_LT(strength, 0.1);
    // drag m v³ = recovery cos(strength)
    EXPECT_NEAR(length(world.at(col::velocity, 0)),
                std::cbrt(150 * std::cos(strength) / (0.05 * 60)), 0.02);
    run_for(world, 1200);
    EXPECT_EQ(world.sense_of(0, "strength"), 1);
}

TEST(Stamina, AWolfGivesUpAHopelessChase) {
    // The prey is scripted, so it never tires, and it keeps just ahead.
    World world(scenario_of(R"(<field width="2000"/><animal species="wolf" x="-908" heading="0"/>
        <animal><waypoint x="-902"/><waypoint t="2" x="-890"/><waypoint t="202" x="600"/></animal>)"));
    double gave_up_s = 0;
    run_for(world, 60, [&] {
        if (world.at(col::action, 0) == Action::chase) gave_up_s = world.time_s();
    });
    EXPECT_GT(gave_up_s, 3);
    EXPECT_LT(gave_up_s, 30);
    EXPECT_EQ(world.death_count(), 0U);
}

TEST(Stamina, TheTiredAndTheSlowAreCaughtFirst) {
    for (const auto& [weakness, least] :
         {std::pair<std::string, int>("strength='0.03'", 20), {"pace='0.75'", 17}}) {
        std::array<int, 2> caught{};
        for (int seed = 1; seed <= 20; ++seed) {
            World world(scenario_of("<herd count='5' radius='10' " + weakness +
                                        "/><herd count='15' radius='10'/>"
                                        "<animal species='wolf' x='-32' heading='0'/>",
                                    {"scenario.seed=" + std::to_string(seed)}));
            while (world.time_s() < 60 && world.deaths().empty()) world.step();
            if (!world.deaths().empty()) ++caught.at(world.deaths().front().id < 5 ? 0 : 1);
        }
        // They are a quarter of the flock.
        EXPECT_GE(caught[0], least) << weakness;
    }
}

}  // namespace
}  // namespace skittish::test
