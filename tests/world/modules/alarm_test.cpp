#include <fmt/core.h>
#include <gtest/gtest.h>

#include "common/maths/portable.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

/// Seconds until no animal's fear is over 0.1 again, within `limit_s`.
double seconds_to_calm(World& world, double limit_s) {
    const double from_s = world.time_s();
    double last_afraid_s = from_s;
    run_for(world, limit_s, [&] {
        if (most_fear(world) >= 0.1) last_afraid_s = world.time_s();
    });
    return last_afraid_s - from_s;
}

TEST(Alarm, ASheepBehindAWallTakesFrightFromScentAlone) {
    const std::string scene = R"(<animal x="0" y="3"/><wall x1="-100" y1="0" x2="100" y2="0"/>
        <animal x="-1" y="-3" heading="270"/><animal x="1" y="-3" heading="270"/>)" +
                              wolf_at(0, -12);
    for (int seed = 1; seed <= 5; ++seed) {
        World smelling(scenario_of(scene, {fmt::format("scenario.seed={}", seed)}));
        float peak = 0;
        run_for(smelling, 15, [&] {
            ASSERT_EQ(smelling.sense_of(0, "flight-zone"), 0);
            ASSERT_EQ(smelling.sense_of(0, "companions"), 0);
            peak = std::max(peak, fear_of(smelling, 0));
        });
        EXPECT_GT(peak, 0.4);
        World odourless(
            scenario_of(scene, {fmt::format("scenario.seed={}", seed), "rules.pheromones=off"}));
        EXPECT_LT(peak_fear(odourless, 0, 15), 0.1);
        EXPECT_GT(fear_of(odourless, 1), 0.1);
    }
}

TEST(Alarm, CarriesFartherDownwindThanUpwind) {
    // The witness is penned, and the listener can see neither it nor the wolf.
    const auto reach_m = [](int direction) {
        int farthest = 0;
        for (int distance = 4; distance <= 50; distance += 2) {
            World world(scenario_of(
                fmt::format(
                    R"(<weather wind-speed="2" wind-from="270"/><rules grazing="off" flocking="off"/>
                <animal x="{}"/><animal heading="90"/><wall x1="-1" y1="-9" x2="-1" y2="9"/><wall x1="1" y1="-9" x2="1" y2="9"/>)",
                    direction * distance) +
                    wolf_at(0, 5, 5),
                {"escape.weight=0"}));
            if (peak_fear(world, 0, 20) > 0.4) farthest = distance;
        }
        return farthest;
    };
    EXPECT_GT(reach_m(1), 2 * reach_m(-1));
    EXPECT_GE(reach_m(-1), 6);
}

TEST(Alarm, TwentySheepCalmWithinAMinuteOfTheWolfLeaving) {
    for (int seed = 1; seed <= 10; ++seed) {
        World world(scenario_of("<herd count='20' radius='12'/>" + wolf_at(-10, 0, 5),
                                {fmt::format("scenario.seed={}", seed),
                                 fmt::format("weather.wind-speed={}", seed % 3)}));
        run_for(world, 5);
        EXPECT_GT(most_fear(world), 0.9);
        EXPECT_LT(seconds_to_calm(world, 100), 60) << seed;
    }
}

TEST(Alarm, AnyHerdCalmsWithinThreeMinutes) {
    std::string ring;
    std::string line;
    for (int i = 0; i < 62; ++i) {
        const Vec2 place = portable::direction(2 * portable::pi * i / 62) * 50;
        ring += fmt::format("<animal x='{}' y='{}'/>", place.x, place.y);
    }
    for (int i = 0; i < 90; ++i) line += fmt::format("<animal x='{}'/>", -50 + 11 * i);
    const std::string still = "<rules flocking='off' grazing='off'/>";
    const std::vector<std::string> herds{ring,
                                         ring + still,
                                         line,
                                         line + still,
                                         "<herd count='400' x='-40' radius='60'/>",
                                         "<herd count='150' x='-50' radius='5'/>" + still,
                                         "<herd count='200' x='300' width='720' depth='14'/>"};
    for (std::size_t herd = 0; herd < herds.size(); ++herd) {
        for (const int wind : {0, 2}) {
            World world(scenario_of(
                "<field width='2000'/>" + herds[herd] + wolf_at(-53, 4, 5) + wolf_at(-53, -4, 5),
                {fmt::format("weather.wind-speed={}", wind), "scenario.tick-rate=10"}));
            float peak = 0;
            run_for(world, 5, [&] { peak = std::max(peak, most_fear(world)); });
            EXPECT_GT(peak, 0.9) << herd;
            EXPECT_LT(seconds_to_calm(world, 220), 180) << "herd " << herd << ", wind " << wind;
        }
    }
}

TEST(Rules, EachRemovesJustItsOwnPart) {
    struct Outcome {
        float fear;
        float escaped_m;
        double spacing_m;
        bool scent;
    };
    const auto with = [](const std::string& rule) {
        World world(scenario_of("<herd count='15' radius='10'/>" + wolf_at(-8, 0), {rule}));
        float peak = 0;
        run_for(world, 10, [&] { peak = std::max(peak, most_fear(world)); });
        float nearest_m = 1e9;
        for (AnimalId id = 0; id < 15; ++id)
            nearest_m = std::min(nearest_m, length(place_of(world, id) - Vec2{-8, 0}));
        const bool scent = std::ranges::count(world.clouds(), Odour::fear, &Cloud::odour) > 0;
        return Outcome{peak, nearest_m, nearest_neighbour_m(world, 15), scent};
    };
    const Outcome all = with("rules.flocking=on");
    EXPECT_TRUE(all.fear > 0.9 && all.escaped_m > 15 && all.spacing_m < 1.5 && all.scent);
    const Outcome apart = with("rules.flocking=off");
    EXPECT_TRUE(apart.fear > 0.9 && apart.escaped_m > 14 && apart.spacing_m > 3 && apart.scent);
    const Outcome blind = with("rules.escape=off");
    EXPECT_TRUE(blind.fear == 0 && blind.escaped_m < 5 && !blind.scent);
    const Outcome numb = with("rules.emotion=off");
    EXPECT_TRUE(numb.fear == 0 && numb.escaped_m > blind.escaped_m + 2 && !numb.scent);
    const Outcome odourless = with("rules.pheromones=off");
    EXPECT_TRUE(odourless.fear > 0.9 && !odourless.scent);

    World still(scenario_of("<animal heading='90'/><rules grazing='off'/>"));
    run_for(still, 120, [&] { ASSERT_EQ(still.sense_of(0, "chewing"), 0); });
    EXPECT_EQ(place_of(still, 0), Vec2{});
    EXPECT_EQ(still.at(col::heading, 0), (Vec2{0, 1}));
}

}  // namespace
}  // namespace skittish::test
