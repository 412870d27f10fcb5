#include <fmt/core.h>
#include <gmock/gmock.h>

#include <utility>

#include "common/host/parallel.hpp"
#include "common/maths/simd.hpp"
#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"
#include "world/inputs/records.hpp"
#include "world/modules/swarms/pilot.hpp"
#include "world/modules/swarms/swarm.hpp"

namespace skittish::test {
namespace {

using flight::Mood;
using flight::Parameter;
using flight::Vec3;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

const flight::Swarm& first_swarm(const World& world) {
    return *flight::swarm_in(world.state().modules, 0);
}

/// Means over time and fliers, in metres and seconds.
struct Flight {
    double speed = 0;
    double nearest = 0;  ///< the distance to the nearest neighbour
    double radius = 0;   ///< and to the swarm's centre
    double height = 0;
    double climb = 0;     ///< the vertical speed, up or down
    double rebounds = 0;  ///< a second: turns from a brisk fall to a rise, at the leader's level
    double shake = 0;     ///< the size of the acceleration
};

Vec3 swarm_centre(const World& world) {
    Vec3 centre;
    const Span ids = first_swarm(world).ids();
    for (AnimalId id = ids.begin; id < ids.end; ++id)
        centre += flight::raised(place_of(world, id), world.at(col::z, id)) *
                  (1.0F / static_cast<float>(ids.size()));
    return centre;
}

Flight measure_flight(World& world, double seconds) {
    constexpr float brisk_m_per_s = 1;
    const AnimalId count = first_swarm(world).ids().size();
    const double rate_hz = world.model().tick_rate_hz;
    const double share = 1 / (count * seconds * rate_hz);
    std::vector<Vec3> before(count);
    for (AnimalId id = 0; id < count; ++id)
        before[id] = flight::raised(world.at(col::velocity, id), world.at(col::vz, id));
    std::vector<double> dived_s(count, -1);
    Flight sum;
    run_for(world, seconds, [&] {
        const Vec3 centre = swarm_centre(world);
        for (AnimalId id = 0; id < count; ++id) {
            const Vec3 place = flight::raised(place_of(world, id), world.at(col::z, id));
            const Vec3 velocity =
                flight::raised(world.at(col::velocity, id), world.at(col::vz, id));
            float nearest_m = 1e9;
            for (AnimalId other = 0; other < count; ++other) {
                if (other != id)
                    nearest_m = std::min(nearest_m, length(flight::raised(place_of(world, other),
                                                                          world.at(col::z, other)) -
                                                           place));
            }
            sum.speed += length(velocity) * share;
            sum.nearest += nearest_m * share;
            sum.radius += length(place - centre) * share;
            sum.height += place.z * share;
            sum.climb += std::abs(velocity.z) * share;
            sum.shake += length(velocity - std::exchange(before[id], velocity)) * rate_hz * share;
            if (velocity.z < -brisk_m_per_s) dived_s[id] = world.time_s();
            if (velocity.z > brisk_m_per_s &&
                world.time_s() - std::exchange(dived_s[id], -1) < 0.2 &&
                std::abs(place.z - first_swarm(world).leader().z) < 0.3F)
                sum.rebounds += rate_hz * share;
        }
    });
    return sum;
}

Flight flight_in(std::string_view mood, std::vector<std::string> sets) {
    sets.push_back(fmt::format("swarm.mood={}", mood));
    World world(scenario_of(R"(<swarm count="20"/>)", sets));
    run_for(world, 20);
    return measure_flight(world, 40);
}

class LawsSummary : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Tables, LawsSummary, testing::Values("law-initial", "law-final"));

// Law's section 6.1.3.
TEST_P(LawsSummary, EachMoodMovesAsSheDescribes) {
    std::map<std::string_view, Flight> in;
    for (const std::string_view mood : flight::mood_names) {
        const Flight& is = in[mood] = flight_in(mood, {std::string("swarm.presets=") + GetParam()});
        RecordProperty(
            std::string(mood),
            fmt::format("speed {:.2f} nearest {:.2f} radius {:.2f} height {:.2f} climb {:.2f} "
                        "rebounds {:.2f} shake {:.1f}",
                        is.speed, is.nearest, is.radius, is.height, is.climb, is.rebounds,
                        is.shake));
    }
    const auto most = [&](double Flight::* measure) {
        return std::ranges::max_element(in, {},
                                        [=](const auto& entry) { return entry.second.*measure; })
            ->first;
    };
    const auto least = [&](double Flight::* measure) {
        return std::ranges::min_element(in, {},
                                        [=](const auto& entry) { return entry.second.*measure; })
            ->first;
    };
    EXPECT_EQ(most(&Flight::speed), "angry");
    for (const auto& [mood, is] : in) {
        if (mood != "sad" && mood != "tired") {
            EXPECT_LT(std::max(in["sad"].speed, in["tired"].speed), is.speed) << mood;
        }
        // Her final angry swarm ranges over the whole box, which spreads it as thinly.
        if (mood != "angry") {
            EXPECT_GE(in["sad"].nearest, is.nearest) << mood;
        }
    }
    EXPECT_EQ(least(&Flight::nearest), "frightened");
    EXPECT_EQ(least(&Flight::radius), "frightened");
    EXPECT_EQ(least(&Flight::height), "tired");
    EXPECT_LT(in["tired"].height, 1);
    EXPECT_LT(in["tired"].speed, in["normal"].speed / 3);
    EXPECT_EQ(most(&Flight::rebounds), "happy");
    EXPECT_GT(in["happy"].rebounds, 0.5);
    EXPECT_EQ(most(&Flight::shake), "neurotic");
    EXPECT_LT(in["confused"].climb, 0.3 * in["confused"].speed);
    EXPECT_GT(in["confused"].radius, in["normal"].radius);
    EXPECT_LT(in["drunk"].speed, in["normal"].speed);
}

TEST(Moods, TheTickRateHardlyMatters) {
    for (const char* mood : {"normal", "angry", "happy", "confused"}) {
        const Flight usual = flight_in(mood, {});
        const Flight finer = flight_in(mood, {"scenario.tick-rate=90"});
        EXPECT_NEAR(finer.speed / usual.speed, 1, 0.1) << mood;
        EXPECT_NEAR(finer.radius / usual.radius, 1, 0.25) << mood;
    }
}

TEST(Moods, OneBlendsIntoTheNextWithNoJumpOrOvershoot) {
    World world(scenario_of(
        R"(<swarm mood="drunk" blend="6"/><event at="10" set="swarm.mood" value="angry"/>)"));
    run_for(world, 9.5);
    std::vector<double> speeds(20);
    for (double& speed : speeds) speed = measure_flight(world, 0.5).speed;
    EXPECT_GT(speeds.back(), 4 * speeds.front());
    for (std::size_t i = 1; i < speeds.size(); ++i) {
        EXPECT_LT(speeds[i] - speeds[i - 1], 0.3 * speeds.back());
        EXPECT_LT(speeds[i], 1.05 * speeds.back());
    }
}

TEST(Moods, ASwarmKeepsToItsBoxAndAboveTheHills) {
    for (const std::string_view mood : flight::mood_names) {
        World world(scenario_of(fmt::format(
            R"(<field relief="4" hill-width="10"/><swarm x="97" width="10" depth="4" z="0" height="7" mood="{}"/>)",
            mood)));
        int strays = 0;
        run_for(world, 20, [&] {
            for (AnimalId id = 0; id < world.id_count(); ++id) {
                const Vec2 place = world.at(col::position, id);
                const bool kept =
                    Box{{92, -2}, {100, 2}}.contains(place) && world.at(col::z, id) <= 7 &&
                    world.at(col::z, id) >= world.model().land.terrain.height_at(place);
                strays += kept ? 0 : 1;
            }
        });
        EXPECT_EQ(strays, 0) << mood;
    }
}

TEST(Moods, ItsOwnEmotionsChooseUnlessAMoodIsSet) {
    World world(scenario_of("<swarm/>" + wolf_at(0, 0, 5) +
                            R"(<event at="50" set="weather.temperature" value="27"/>
        <event at="70" set="weather.temperature" value="40"/>)"));
    for (const auto& [seconds, mood] : {std::pair(3, Mood::frightened),
                                        {45, Mood::normal},
                                        {20, Mood::happy},
                                        {20, Mood::angry}}) {
        run_for(world, seconds);
        EXPECT_EQ(first_swarm(world).blend().mood, mood) << world.time_s();
    }
    World told(scenario_of(R"(<swarm mood="happy"/>)" + wolf_at(0, 0)));
    run_for(told, 3);
    EXPECT_EQ(first_swarm(told).blend().mood, Mood::happy);
}

TEST(Moods, FliersAndWalkersDoNotHinderEachOther) {
    const std::string sheep = R"(<herd count="10" radius="3"/>)";
    World alone(scenario_of(sheep));
    World under(scenario_of(sheep + R"(<swarm mood="tired"/>)"));
    run_for(alone, 30);
    run_for(under, 30);
    for (AnimalId id = 0; id < 10; ++id) EXPECT_EQ(place_of(under, id), place_of(alone, id));
}

TEST(Leader, ItStopsInTheMiddleIsDraggedAndTakesUpItsPathAgain) {
    World world(scenario_of(R"(<swarm name="bees" mood="normal"/>)"));
    World undisturbed(scenario_of(R"(<swarm mood="normal"/>)"));
    run_for(world, 10);
    for (const auto& [order, place] :
         {std::pair("stop", Vec3{0, 0, 6}), {"4 -3 2.5", {4, -3, 2.5}}}) {
        world.apply(input::Set{"bees.leader", order});
        run_for(world, 15);
        EXPECT_LT(length(first_swarm(world).leader() - place), 1e-3);
        Vec3 orbited;
        run_for(world, 20, [&] { orbited += swarm_centre(world) * (1.0F / 600); });
        EXPECT_LT(length(orbited - place), 0.5);
    }
    world.apply(input::Set{"swarm.leader", "roam"});
    run_for(world, 5);
    run_for(undisturbed, 15);
    EXPECT_LT(length(first_swarm(world).leader() - first_swarm(undisturbed).leader()), 1e-3);
}

TEST(Leader, ItsPathIsSmoothAndMeetsItsWaypoints) {
    const auto scenario = scenario_of(R"(<swarm/><swarm><waypoint t="2" x="-4" z="2"/>
        <waypoint t="5" x="0" y="4"/><waypoint t="15" x="4" z="8"/></swarm>)");
    const auto at = [&](std::size_t swarm, double time_s) {
        const flight::Orders& orders = flight::orders_in(scenario->settings)[swarm];
        return leaders_path(orders, orders.airspace(scenario->land), 1, 0, time_s);
    };
    EXPECT_EQ(at(1, 0), (Vec3{-4, 0, 2}));
    EXPECT_EQ(at(1, 5), (Vec3{0, 4, 2}));
    EXPECT_EQ(at(1, 99), (Vec3{4, 4, 8}));
    for (int step = 1; step < 4'200; ++step) {  // past the end of two laps
        const double time_s = step * 0.05;
        const Vec3 bend = at(0, time_s - 0.05) + at(0, time_s + 0.05) - at(0, time_s) * 2;
        ASSERT_LT(length(bend) / (0.05 * 0.05), 8) << time_s;
    }
}

double weights_total(const flight::Preset& preset) {
    return preset.values[0] + preset.values[1] + preset.values[2] + preset.values[3];
}

TEST(Presets, TheWeightsTotal100WhateverIsSet) {
    World world(scenario_of(R"(<swarm presets="law-initial" mood="normal"/>)"));
    const auto preset = [&](Mood mood) {
        return flight::orders_in(world.settings())[0].preset(mood);
    };
    EXPECT_NEAR(preset(Mood::normal)[Parameter::separation], 50.63 / 0.97, 1e-9);
    world.apply(input::Set{"swarm.separation", "20"});
    EXPECT_NEAR(preset(Mood::normal)[Parameter::separation], 20, 1e-9);
    EXPECT_NEAR(preset(Mood::normal)[Parameter::following], 80 * 12.19 / 46.37, 1e-9);
    world.apply(input::Set{"swarm.following", "100"});
    EXPECT_NEAR(weights_total(preset(Mood::normal)), 100, 1e-9);
    world.apply(input::Set{"swarm.mood", "sad"});
    EXPECT_NEAR(preset(Mood::sad)[Parameter::separation], 60.61, 1e-9) << "the sliders go back";

    flight::Preset slid = preset(Mood::sad);
    slid.slide(Parameter::matching, 100);
    slid.slide(Parameter::matching, 40);
    EXPECT_NEAR(slid[Parameter::centering], 20, 1e-9);
}

TEST(Presets, AFileReadsBackAndWhatItLeavesOutIsLaws) {
    Sources sources;
    const flight::Presets laws = flight::load_presets(sources, "", "law-final", {});
    flight::Presets own = laws;
    own[index(Mood::angry)].slide(Parameter::separation, 76.667);
    sources.provide("own.xml", to_xml(own, "\"synthetic\" <ratings>"));
    EXPECT_NEAR(
        flight::load_presets(sources, "", "own.xml", {})[index(Mood::angry)][Parameter::separation],
        76.667, 1e-3);

    sources.provide("part.xml", R"(<presets><mood name="Sad" noise="2"/></presets>)");
    const flight::Preset sad = flight::load_presets(sources, "", "part.xml", {})[index(Mood::sad)];
    EXPECT_EQ(sad[Parameter::noise], 2);
    EXPECT_EQ(sad[Parameter::range], 44);

    for (const auto& [text, why] :
         {std::pair(R"(<mood name="sad"/><mood name="sad"/>)", "each mood once"),
          {R"(<mood name="hapy"/>)", "did you mean happy?"},
          {R"(<mood name="sad" noise="-1"/>)", "from 0 to 20"}}) {
        sources.provide("bad.xml", fmt::format("<presets>\n{}</presets>", text));
        EXPECT_THAT(input_error_of([&] { flight::load_presets(sources, "", "bad.xml", {}); }),
                    AllOf(StartsWith("bad.xml:2: "), HasSubstr(why)));
    }
}

TEST(Moods, WhatCannotChangeInARunIsRefused) {
    World world(scenario_of("<swarm/>"));
    for (const auto& [path, value] : {std::pair("swarm.count", "9"),
                                      {"swarm.presets", "law-initial"},
                                      {"swarm.mood", "glum"},
                                      {"swarm.leader", "1 2"},
                                      {"swarm.noise", "nan"}})
        EXPECT_THROW(world.apply(record_of(input::Set{path, value})), InputError) << path;
    EXPECT_THAT(world.state().history, testing::IsEmpty());
}

TEST(Moods, AWorldCarriesOnExactlyFromTheMiddleOfEachBlend) {
    const auto scenario = shipped("moods", {"swarm.count=8"});
    World whole(scenario);
    run_for(whole, 0.5);
    while (whole.time_s() < 220) {
        World resumed(scenario);
        restore_from(resumed, whole);
        run_for(whole, 20);
        run_for(resumed, 20);
        EXPECT_EQ(resumed.hash(), whole.hash()) << whole.time_s();
    }
}

TEST(Moods, TheHashIsTheSameOnEveryVectorTargetAndThreadCount) {
    const auto scenario = scenario_of(R"(<swarm count="1600" mood="neurotic"/>)" + wolf_at(3, 0));
    const auto hash = [&](const Machine& machine) {
        World world(scenario, machine);
        run_for(world, 0.5);
        return world.hash();
    };
    const std::string expected = hash({Threads(3)});
    for (const std::string& target : simd::available())
        EXPECT_EQ(hash({{}, simd::Target(target)}), expected) << target;
}

}  // namespace
}  // namespace skittish::test
