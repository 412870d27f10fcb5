#include <gmock/gmock.h>

#include <cmath>

#include "server/replay.hpp"
#include "server/run/run_recorder.hpp"
#include "tests/support/files.hpp"
#include "tests/support/network.hpp"
#include "tests/support/worlds.hpp"
#include "world/insight.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;
using Answer = OutsideClient::Answer;
using Percept = OutsideClient::Percept;

std::shared_ptr<const Model> ten_sheep_and_a_wolf() {
    return scenario_of(
        R"(<herd count="10" radius="5"/><animal species="wolf" x="-25" heading="0"/>)");
}

OutsideClient::Design always(OutsideClient::Names animals, const Answer& answer,
                             OutsideClient::Names emotions = {}) {
    return {std::move(animals),
            {},
            std::move(emotions),
            [answer](AnimalId /*id*/, const Percept& /*percept*/) { return answer; }};
}

// NOLINTBEGIN(misc-const-correctness): clang-tidy 19 takes even loop counters here for constants
TEST(Outside, ABodyFollowsItsHeadingAndSpeedAndShowsItsEmotions) {
    Network network(scenario_of("<animal/>"), {});
    network.add_outside_client(always({}, {Action::move, 120, 2, {0.25F}}, {"joy"}));
    network.run_to(150);
    EXPECT_NEAR(network.world.at(col::velocity, 0).x, -1, 0.02);
    EXPECT_NEAR(network.world.at(col::velocity, 0).y, 1.732, 0.02);
    EXPECT_EQ(network.world.at(col::emotions, 0, 2), 0.25F);
    EXPECT_EQ(fear_of(network.world, 0), 0);
    const Insight insight = insight_into(network.world, 0).value_or(Insight{});
    ASSERT_TRUE(insight.outside);
    EXPECT_EQ(insight.program->units[insight.winner].name, "move");
    EXPECT_EQ(insight.signals[insight.program->find("joy") - insight.program->units.data()], 0.25F);
    EXPECT_EQ(network.inputs.size(), 2U) << "the handing over, and one intent that never changes";
}

TEST(Outside, IsToldBearingsAndDistancesOfJustWhatItsAnimalSenses) {
    Network network(
        scenario_of(R"(<water x="0" y="-30" radius="5"/><wall x1="45" y1="-20" x2="45" y2="20"/>
        <animal x="0" y="0" heading="90"/><animal x="4" y="-4" heading="315"/><animal x="50" y="0" heading="180"/>
        <animal species="wolf" x="-6" y="8" heading="10"/>)"),
        {});
    std::map<AnimalId, Percept> told;
    network.add_outside_client(
        {{"all"},
         {"x", "y", "heading", "species", "prey-bearing", "prey-distance", "predator-bearing",
          "predator-distance", "water-bearing", "water-distance", "flock-bearing", "flock-distance",
          "carcass-distance"},
         {},
         [&](AnimalId id, const Percept& percept) {
             told[id] = percept;
             return Answer{};
         }});
    network.run_to(1);
    const std::map<AnimalId, Percept> expected{{0,
                                                {{"heading", 90},
                                                 {"predator-bearing", 126.87},
                                                 {"predator-distance", 10},
                                                 {"water-bearing", 270},
                                                 {"water-distance", 25},
                                                 {"flock-bearing", 315},
                                                 {"flock-distance", 5.657},
                                                 {"prey-bearing", 90}}},
                                               {2, {{"x", 50}, {"y", 0}, {"flock-bearing", 180}}},
                                               {3,
                                                {{"species", network.world.at(col::species, 3)},
                                                 {"prey-bearing", 306.87},
                                                 {"prey-distance", 10}}}};
    for (const auto& [id, percept] : expected) {
        for (const auto& [name, value] : percept)
            EXPECT_NEAR(told[id].at(name), value, 0.01) << id << name;
    }
    EXPECT_TRUE(std::isinf(told[0]["prey-distance"]));
    EXPECT_TRUE(std::isinf(told[1]["predator-distance"])) << "behind it";
    EXPECT_TRUE(std::isinf(told[2]["flock-distance"])) << "behind the wall";
    EXPECT_TRUE(std::isinf(told[3]["carcass-distance"]));
}

TEST(Outside, AnUnknownNameIsRefusedWithTheKnownOnes) {
    const auto refusal_of = [](const OutsideClient::Design& design) {
        Network network(ten_sheep_and_a_wolf(), {.loss = 0.2F});
        network.add_outside_client(design);
        return input_error_of([&] { network.wait(20); });
    };
    EXPECT_THAT(refusal_of({.senses = {"pray"}}),
                testing::AllOf(HasSubstr("did you mean prey?"), HasSubstr("stray-distance")));
    EXPECT_THAT(refusal_of({.emotions = {"ennui"}}), HasSubstr("fear, anger"));
    EXPECT_THAT(refusal_of({.animals = {"yeti"}}), HasSubstr("sheep, wolf"));
    EXPECT_THAT(refusal_of({.animals = {"5-11"}}), HasSubstr("there is no animal 11"));
    EXPECT_THAT(refusal_of({.senses = {"x", "x"}}), HasSubstr("named twice"));
}

TEST(Outside, ItsRunReplaysWithoutItInLockstepAndInRealTime) {
    for (const bool real_time : {false, true}) {
        const Scratch scratch;
        Network network(ten_sheep_and_a_wolf(), {.loss = 0.2F, .most_delay_s = 0.01}, real_time);
        RunRecorder run_recorder(network.world, scratch.path("a.herd"), 10, false);
        network.add_daemon({.animals = net::all_animals});
        while (network.world.tick() < 1900) {
            // It takes the wolf from a daemon in mid-run.
            if (network.world.tick() == 30) network.add_outside_client(OutsideClient::pursuer());
            ASSERT_TRUE(network.tick());
            for (const Input& input : std::exchange(network.inputs, {})) run_recorder.add(input);
            run_recorder.follow(0);
        }
        run_recorder.close();
        EXPECT_TRUE(network.world.is_outside(10));
        const Recording recording(scratch.path("a.herd"));
        EXPECT_EQ(Replay(recording, Replay::Start::beginning).at(1900).hash(),
                  network.world.hash());
        Replay from_checkpoint(recording);
        from_checkpoint.at(1899);
        EXPECT_EQ(from_checkpoint.at(1900).hash(), recording.checkpoint_at(1900).hash);
        EXPECT_EQ(Replay(recording).at(1899).hash(),
                  Replay(recording, Replay::Start::beginning).at(1899).hash());
    }
}

TEST(Outside, CanThinkForMoreAnimalsAtOnceThanTheWindowHolds) {
    Network network(scenario_of("<herd count='3000'/><field width='400'/>"), {.loss = 0.1F});
    OutsideClient::Design design = always({"sheep"}, {Action::rest});
    design.senses.assign(sense_names().begin(), sense_names().begin() + 10);
    const net::Endpoint address = network.add_outside_client(design);
    network.run_to(2);
    EXPECT_EQ(network.client(address).outside_client->largest_round, 3000U);
    EXPECT_EQ(std::ranges::count(column_of(network.world, col::action), Action::rest), 3000);
    EXPECT_LE(network.largest_datagram, 1200U);
}

TEST(Outside, IsReplacedOnlyByAnotherOutsideBrain) {
    Network network(ten_sheep_and_a_wolf(), {});
    OutsideClient::Design debugged = always({"10"}, {Action::rest});
    debugged.unhurried = true;
    const net::Endpoint first = network.add_outside_client(debugged);
    network.wait(1);
    network.add_daemon({.animals = net::all_animals});
    const net::Endpoint spare = network.add_outside_client(always({"10"}, {Action::feed}));
    network.run_to(10);
    network.wait(2);
    network.cut_off(first);
    ASSERT_FALSE(network.tick(100));
    const auto [animal, link] = network.server.exchange().awaited();
    EXPECT_EQ(animal, 10U);
    EXPECT_TRUE(link->unhurried());

    network.remove(spare);
    network.wait(15);
    network.add_outside_client(always({}, {Action::wander}));
    ASSERT_TRUE(network.tick(5));
    EXPECT_EQ(network.world.at(col::action, 10), Action::wander);
}

TEST(Outside, AnImpossibleAnswerIsDroppedAndNamed) {
    const float not_a_number = std::nanf("");
    for (const auto& [answer, complaint] : std::vector<std::pair<Answer, std::string>>{
             {{Action::move, not_a_number, 1, {0}}, "animal 0 has heading nan"},
             {{Action::move, 0, -1, {0}}, "animal 0 has speed -1"},
             {{Action::move, 0, 1, {1.5F}}, "animal 0 has fear 1.5"},
             {{Action::dead, 0, 1, {0}}, "animal 0 has action 0"},
             {{static_cast<Action>(action_names.size()), 0, 1, {0}}, "animal 0 has action"}}) {
        Network network(scenario_of("<animal/>"), {});
        network.add_outside_client(always({}, answer, {"fear"}));
        ASSERT_FALSE(network.tick(5));
        EXPECT_THAT(network.server.exchange().awaited().second->complaint, HasSubstr(complaint));
        EXPECT_GT(network.server.dropped(Drop::impossible), 0U);
    }
}

TEST(Outside, ItsFailureNamesTheAnimalAndTheTick) {
    Network network(ten_sheep_and_a_wolf(), {});
    network.add_daemon({.animals = 10});
    OutsideClient& outside_client =
        *network.client(network.add_outside_client(OutsideClient::pursuer())).outside_client;
    network.run_to(8);
    outside_client.fail(10, "Traceback:\n  \x1b[2JZeroDivisionError\n");
    network.wait(1);
    EXPECT_THAT(network.server.failure(),
                testing::MatchesRegex("at tick 7, the outside brain at .* failed on animal 10: "
                                      "Traceback:\n  [^\x1b]*ZeroDivisionError"));
    EXPECT_EQ(outside_client.connection.phase(), net::Connection::Phase::finished);
}
// NOLINTEND(misc-const-correctness)

}  // namespace
}  // namespace skittish::test
