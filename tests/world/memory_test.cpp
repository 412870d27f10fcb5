#include <fmt/core.h>
#include <gmock/gmock.h>

#include "brain/files/format.hpp"
#include "tests/support/files.hpp"
#include "tests/support/network.hpp"
#include "tests/support/worlds.hpp"
#include "world/inputs/records.hpp"
#include "world/insight.hpp"
#include "world/modules/bamuva/bamuva.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

constexpr const char* tame = "<event set='flight-zone.ignores' value='person'/>";

/// What `id` remembers: each individual's centroid.
std::map<AnimalId, brain::Feeling> recall(const World& world, AnimalId id) {
    std::map<AnimalId, brain::Feeling> memories;
    for (const auto& [who, centroid] : memories_of(world, id)) memories[who] = centroid;
    return memories;
}

/// Sheep 0 is at the origin and sheep 1 far away. Keeper 2 feeds the first, and keeper 3 shouts.
World schooled(const std::string& food, int seed) {
    World world(scenario_of(
        std::string(tame) +
            R"(<field width="400"/><animal brain="companion"/><animal brain="companion" x="150"/>
        <animal species="person"><waypoint x="5"/><waypoint t="20" x="5"/><waypoint t="21" x="-150"/><deed do=")" +
            food + R"("/></animal>
        <animal species="person"><waypoint x="-150"/><waypoint t="24" x="-150"/><waypoint t="25" x="-9"/><waypoint t="30" x="-9"/>
            <waypoint t="31" x="-150"/><deed do="shout" at="26"/></animal>)",
        {"scenario.seed=" + std::to_string(seed)}));
    run_for(world, 200);
    return world;
}

/// Puts a keeper near a sheep to call it, and returns how much nearer it has come after 8 s.
float gain_on(World world, AnimalId sheep, AnimalId keeper) {
    const Vec2 place = place_of(world, sheep) + Vec2{0, 5.5F};
    world.apply(input::Pose{keeper, place, {}});
    world.apply(input::Drag{{keeper}, place});
    run_for(world, 8, [&] { world.apply(input::StartDeed{{keeper}, Deed::call}); });
    return 5.5F - length(place_of(world, sheep) - place);
}

TEST(Memory, ASheepComesToTheKeeperWhoFedItAndAvoidsTheOneWhoShouted) {
    for (int seed = 1; seed <= 5; ++seed) {
        const World world = schooled("good-food", seed);
        EXPECT_GT(gain_on(world, 0, 2), 3.5) << seed;
        EXPECT_LT(gain_on(world, 0, 3), -1) << seed;
        EXPECT_TRUE(recall(world, 1).empty());
        EXPECT_EQ(gain_on(world, 1, 2), gain_on(world, 1, 3)) << seed;
    }
}

TEST(Memory, BadFoodMakesAnAnimalIllAndItAnswersThatKeeperNoMore) {
    World fed(scenario_of(std::string(tame) + R"(<animal brain="companion"/>
        <animal species="person"><waypoint x="5"/><deed do="bad-food"/></animal>)"));
    run_for(fed, 15);
    EXPECT_GT(fed.sense_of(0, "illness"), 0.4);
    const World later = schooled("bad-food", 1);
    EXPECT_EQ(later.sense_of(0, "illness"), 0);
    EXPECT_LT(recall(later, 0).at(2)[3], -0.3);
    EXPECT_LT(gain_on(later, 0, 2), 0);
}

TEST(Memory, ItHoldsTheCentroidOverTimeAtAnyTickRate) {
    for (const std::string rate : {"10", "60"}) {
        World world(scenario_of(
            std::string(tame) +
                R"(<animal brain="companion"/><animal species="person"><waypoint x="20"/>
            <deed do="shout" for="3"/><deed do="call" at="5"/></animal>)",
            {"memory.spread=0", "scenario.tick-rate=" + rate}));
        run_for(world, 12);
        EXPECT_THAT(recall(world, 0).at(1),
                    testing::Pointwise(testing::FloatNear(1e-4), {-0.8, -0.3, -0.4, -0.5}));
    }
    World both(scenario_of(
        std::string(tame) + R"(<animal brain="companion"/><animal species="person"><waypoint x="1"/>
        <deed do="good-food" for="12"/><deed do="shout" at="13" for="4"/></animal>)",
        {"memory.spread=0"}));
    run_for(both, 20);
    EXPECT_NEAR(recall(both, 0).at(1)[3], (12 * 0.7 - 4 * 0.5) / 16, 0.03);
}

TEST(Memory, IndividualsDifferInCharacter) {
    World world(scenario_of(std::string(tame) + R"(<herd brain="companion" count="2" radius="2"/>
        <animal species="person"><waypoint x="20"/><deed do="shout"/></animal>)"));
    run_for(world, 3);
    EXPECT_NE(recall(world, 0).at(2), recall(world, 1).at(2));
}

TEST(Memory, WhenItIsFullTheOneWhoMatteredLeastIsForgotten) {
    std::string keepers;
    for (int i = 0; i < 4; ++i)
        keepers += fmt::format(
            "<animal species='person'><waypoint x='20' y='{}'/><deed do='shout' at='{}' "
            "for='{}'/></animal>",
            i, 6 * i, i == 1 ? 1 : 4);
    World world(scenario_of(std::string(tame) + "<animal brain='companion'/>" + keepers,
                            {"memory.slots=3"}));
    run_for(world, 25);
    using testing::Key;
    EXPECT_THAT(recall(world, 0), testing::ElementsAre(Key(1), Key(3), Key(4)));
    EXPECT_THAT(input_error_of([&] { world.apply(input::Set{"memory.slots", "9"}); }),
                HasSubstr("size"));
}

TEST(Memory, AGroupThatIsFrightenedByNothingItSeesMakesForItsCentre) {
    // One sheep beyond a wall sees a wolf, and the others only smell its fear.
    World world(scenario_of(
        "<herd brain='companion' count='8' x='-7' radius='5'/><animal x='2' heading='0'/>"
        "<wall y1='-100' y2='100'/>" +
        wolf_at(8, 0)));
    const double before_m = nearest_neighbour_m(world, 8);
    double least_m = before_m;
    bool huddled = false;
    run_for(world, 12, [&] {
        huddled = huddled || world.at(col::action, 0) == Action::huddle;
        least_m = std::min(least_m, nearest_neighbour_m(world, 8));
    });
    EXPECT_TRUE(huddled);
    EXPECT_LT(least_m, before_m / 2);
}

TEST(Farmyard, TheSheepGoToTheFeederByTheFartherGate) {
    for (const std::string seed : {"1", "2", "3"}) {
        World world(shipped("farmyard", {"scenario.seed=" + seed}));
        float to_near_gate_m = 100;
        run_for(world, 180, [&] {
            for (AnimalId id = 0; id < 6; ++id)
                to_near_gate_m =
                    std::min(to_near_gate_m, length(place_of(world, id) - Vec2{6, 5.5}));
        });
        EXPECT_GT(to_near_gate_m, 2) << seed;
        for (AnimalId id = 0; id < 6; ++id)
            EXPECT_LT(length(place_of(world, id) - place_of(world, 6)), 4) << seed << ' ' << id;
    }
}

TEST(Memory, ItSurvivesTheReplacementOfItsBrain) {
    const auto scenario =
        scenario_of(std::string(tame) + R"(<herd brain="companion" count="5" radius="3"/>
        <animal species="person"><waypoint x="8"/><deed do="shout" for="1"/></animal>)");
    Network network(scenario, {.loss = 0.1F, .keyed = true});
    const net::Endpoint first = network.add_daemon({.animals = net::all_animals});
    network.run_to(45);
    network.remove(first);
    network.add_daemon({.animals = net::all_animals});
    network.run_to(150);
    World unbroken(scenario);
    run_for(unbroken, 5);
    EXPECT_EQ(network.world.hash(), unbroken.hash());
    EXPECT_LT(recall(network.world, 0).at(5)[0], -0.5);
}

TEST(Bamuva, UtilitorsAddAsVectors) {
    const auto one = brain::synthesise(std::array{brain::Utilitor{0.4F, 0.5F}});
    EXPECT_NEAR(one.response, 0.4, 1e-6);
    EXPECT_NEAR(one.utility, 0.5, 1e-6);
    // (0.3, 0) + (0, 0.4) has length 0.5, at 53.13°.
    const auto two =
        brain::synthesise(std::array{brain::Utilitor{0, 0.3F}, brain::Utilitor{1, 0.4F}});
    EXPECT_NEAR(two.response, 53.13 / 90, 1e-4);
    EXPECT_NEAR(two.utility, 0.25, 1e-6);
    EXPECT_EQ(
        brain::synthesise(std::array{brain::Utilitor{-1, 0.4F}, brain::Utilitor{1, 0.4F}}).utility,
        0);
    EXPECT_EQ(brain::synthesise({}).response, 0);
}

TEST(Bamuva, ChicksReachTheBeaconsInOrder) {
    for (int seed = 1; seed <= 10; ++seed) {
        World world(shipped("beacon", {"scenario.seed=" + std::to_string(seed)}));
        const std::span<const Vec2> beacons = beacons_in(world.model().modules);
        std::vector<std::size_t> reached(5);
        run_for(world, 150, [&] {
            for (AnimalId id = 0; id < 5; ++id) {
                if (reached[id] < 3 && length(place_of(world, id) - beacons[reached[id]]) <= 1)
                    ++reached[id];
                ASSERT_LE(world.at(col::choice, id), reached[id]);
            }
        });
        EXPECT_THAT(reached, testing::Each(3)) << seed;
    }
}

TEST(Bamuva, ItIsThePatternsThatAvoidObstacles) {
    World world(shipped("beacon", {"veer-left.utility=0", "veer-right.utility=0",
                                   "sidestep.utility=0", "wander.utility=0"}));
    run_for(world, 150);
    EXPECT_THAT(column_of(world, col::choice), testing::Each(testing::Lt(3)));
}

TEST(Bamuva, AWrongFileNamesItsLineAndTheCause) {
    const auto error = [](const std::string& body) {
        return input_error_of([&] { brain::from_xml("<bamuva>\n" + body + "</bamuva>", "b.xml"); });
    };
    const std::string pattern =
        "<pattern name='go' sense='whim' motion='turn' utility='1' response=";
    EXPECT_THAT(error(pattern + "'1,0 0,1'/>"),
                testing::AllOf(HasSubstr("b.xml:2:"), HasSubstr("x rising")));
    EXPECT_THAT(error(pattern + "'nan'/>"), HasSubstr("expected points"));
    EXPECT_THAT(error(pattern + "'1'/><packet name='p'><use pattern='goo'/></packet>"),
                HasSubstr("did you mean go"));
    EXPECT_THAT(error("<packet name='p'/><script><step packet='p' when='whim'/></script>"),
                HasSubstr("above, or below"));
    EXPECT_THAT(error(""), HasSubstr("at least one <step>"));
}

TEST(Brains, EveryKindReadsBackFromWhatADaemonIsSent) {
    for (const std::string name : {"farmyard", "beacon", "chase", "sheepdog"}) {
        const auto scenario = shipped(name);
        for (const brain::Program& program : scenario->settings.brains())
            EXPECT_TRUE(brain::from_xml(brain::to_xml(program), "b") == program) << name;
    }
}

TEST(Checkpoint, MemoriesRoutesAndScriptsCarryOnFromOneExactly) {
    for (const std::string name : {"farmyard", "beacon", "chase", "sheepdog"}) {
        World whole(shipped(name));
        for (const double seconds : {9.0, 46.1, 49.0, 6.03}) {
            run_for(whole, seconds);
            World resumed(load_scenario(whole.model().recipe));
            restore_from(resumed, whole);
            run_for(whole, 3);
            run_for(resumed, 3);
            EXPECT_EQ(resumed.hash(), whole.hash()) << name << ' ' << whole.time_s();
        }
    }
}

}  // namespace
}  // namespace skittish::test
