#include <gmock/gmock.h>

#include <cmath>

#include "brain/files/format.hpp"
#include "common/maths/random.hpp"
#include "server/snapshot.hpp"
#include "tests/support/files.hpp"
#include "tests/support/network.hpp"
#include "tests/support/worlds.hpp"
#include "world/inputs/records.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

/// A chase and a kill within a few seconds, and an event that changes a brain.
std::shared_ptr<const Model> chase() {
    return scenario_of(R"(<herd count="37" radius="9"/><animal species="wolf" x="-14" heading="0"/>
        <event at="2" set="fear.fall" value="3"/><event at="4" set="rules.emotion" value="off"/>
        <event at="4.5" set="rules.emotion" value="on"/>)");
}
constexpr Tick end = 200;

std::string clean_hash() {
    World world(chase());
    while (world.tick() < end) world.step();
    EXPECT_GT(world.death_count(), 0U);
    return world.hash();
}

brain::Program one_trick(const std::string& action) {
    return brain::from_xml(
        "<brain><basal-ganglia><bottom name='" + action + "' bias='1'/></basal-ganglia></brain>",
        "b");
}

// NOLINTBEGIN(misc-const-correctness): clang-tidy 19 takes even loop counters here for constants
TEST(Lockstep, LossDuplicationAndReorderingNeverChangeTheResult) {
    const std::string expected = clean_hash();
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Network network(chase(),
                        {.loss = 0.25F, .duplication = 0.25F, .most_delay_s = 0.004, .seed = seed});
        const std::uint32_t each = std::array{1U, 8U, 19U, net::all_animals}.at(seed % 4);
        for (std::uint64_t taken = 0; taken < 38; taken += each)
            network.add_daemon({.animals = each});
        network.run_to(end);
        EXPECT_EQ(network.world.hash(), expected) << seed;
        EXPECT_GT(network.server.exchange().traffic().resends, 100U);
        EXPECT_LE(network.largest_datagram, 1200U);
        EXPECT_THAT(network.inputs, testing::IsEmpty());
    }
}

TEST(Lockstep, OnACleanNetworkNothingIsSentTwice) {
    Network network(scenario_of("<herd count='3000'/><field width='400'/>"), {.most_delay_s = 0});
    network.add_daemon({.animals = net::all_animals});
    network.run_to(20);
    EXPECT_EQ(network.server.exchange().traffic().resends, 0U);
    EXPECT_EQ(network.server.dropped(), 0U);
}

TEST(Lockstep, ADaemonThatStandsByTakesOverWithinFiveSecondsAndCarriesOnExactly) {
    Network network(chase(), {});
    const net::Endpoint first = network.add_daemon({.animals = net::all_animals});
    network.run_to(10);
    const net::Endpoint second = network.add_daemon({.animals = net::all_animals});
    network.wait(1);
    EXPECT_EQ(network.client(second).daemon->animals(), 0U);
    network.run_to(40);
    network.cut_off(first);
    EXPECT_TRUE(network.tick(5));
    // The first was only cut off. It finds that it was given up on, and stands by in its turn.
    network.cut_off(first, false);
    network.wait(2);
    network.run_to(100);
    network.cut_off(second);
    network.run_to(end);
    EXPECT_EQ(network.world.hash(), clean_hash());
}

TEST(Lockstep, AVanishedDaemonsAnimalsAreSharedOutAndGoToItsReplacement) {
    Network network(chase(), {});
    const net::Endpoint lost = network.add_daemon({.animals = 36});
    network.wait(1);
    network.add_daemon({.animals = 1});
    network.add_daemon({.first_id = 37});
    const auto shares = [&] {
        std::vector<std::uint32_t> animals;
        for (const Report::Daemon& daemon : network.server.report(network.now_s).daemons)
            animals.push_back(daemon.animals);
        return animals;
    };
    network.run_to(3);
    network.remove(lost);
    EXPECT_TRUE(network.tick(4));
    EXPECT_THAT(shares(), testing::ElementsAre(19, 19));
    network.add_daemon({.animals = 30});
    network.wait(1);
    EXPECT_THAT(shares(), testing::ElementsAre(1, 7, 30));
    network.run_to(end);
    EXPECT_EQ(network.world.hash(), clean_hash());
}

TEST(Lockstep, ADaemonThatPingsButHearsNothingLosesItsAnimals) {
    Network network(chase(), {});
    const net::Endpoint deaf = network.add_daemon({.animals = 19});
    network.add_daemon({.animals = 19});
    network.run_to(3);
    network.client(deaf).deaf_until_s = 1e9;
    EXPECT_TRUE(network.tick(4));
}

TEST(Lockstep, AnUploadedBrainIsNotSharedOutAndTheWorldKnowsWhomItIsWaitingFor) {
    Network network(chase(), {});
    network.add_daemon({.animals = 37});
    const net::Endpoint lone = network.add_daemon({.first_id = 5, .brain = one_trick("rest")});
    network.wait(1);
    network.run_to(3);
    network.cut_off(lone);
    ASSERT_FALSE(network.tick(20));
    const auto [animal, link] = network.server.exchange().awaited();
    EXPECT_EQ(animal, 5U);
    EXPECT_EQ(link->peer.address, lone);
}

TEST(Upload, AfterARestartEachBrainGetsJustTheAnimalsThatItHad) {
    Network network(chase(), {});
    const net::Endpoint guest = network.add_daemon({.animals = 2, .brain = one_trick("rest")});
    network.wait(1);
    network.add_daemon({.animals = net::all_animals});
    network.run_to(10);
    World resumed(chase());
    restore_from(resumed, network.world, history_of(network.world));
    network.client(guest).mute_until_s = network.now_s + 8;
    network.restart_world(resumed, 1);
    network.run_to(20);
    EXPECT_EQ(network.inputs.size(), 1U) << "no brain was changed again";
    EXPECT_EQ(network.world.at(col::action, 1), Action::rest);
}

TEST(Upload, ABrainAskedForByIdTakesThatAnimalEvenInMidRun) {
    Network network(chase(), {.loss = 0.1F});
    network.add_daemon({.animals = net::all_animals});
    network.run_to(5);
    network.add_daemon({.animals = 2, .first_id = 30, .brain = one_trick("rest")});
    network.wait(3);
    network.run_to(10);
    const std::vector<Action> action = column_of(network.world, col::action);
    EXPECT_EQ(std::ranges::count(action, Action::rest), 2);
    EXPECT_TRUE(action[30] == Action::rest && action[31] == Action::rest);
    ASSERT_EQ(network.inputs.size(), 1U);
    EXPECT_EQ(network.inputs[0].animals, (std::vector<AnimalId>{30, 31}));
}

TEST(Upload, ALostBrainIsWaitedForWhoeverStandsBy) {
    const brain::Request guest{.first_id = 37, .brain = one_trick("rest")};
    const auto hash_after = [&](const std::function<void(Network&, const net::Endpoint&)>& fault) {
        Network network(chase(), {});
        const net::Endpoint address = network.add_daemon(guest);
        network.wait(1);
        network.add_daemon({.animals = net::all_animals});
        network.run_to(5);
        network.add_daemon({.animals = net::all_animals, .brain = one_trick("wander")});
        network.add_daemon({.first_id = 37});
        network.wait(1);
        if (fault) {
            fault(network, address);
            network.add_daemon({.first_id = 37, .brain = one_trick("wander")});
            EXPECT_FALSE(network.tick(20));
            network.add_daemon(guest);
        }
        // The event at tick 60 frees the plain daemon's animals for a moment.
        network.run_to(100);
        EXPECT_EQ(network.inputs.size(), 1U) << "no brain was changed again";
        EXPECT_EQ(network.world.at(col::action, 37), Action::rest);
        return network.world.hash();
    };
    const std::string unbroken = hash_after(nullptr);
    EXPECT_EQ(hash_after([](Network& network, const auto& address) { network.remove(address); }),
              unbroken);
    EXPECT_EQ(hash_after([](Network& network, const auto& address) {
                  network.client(address).daemon->leave();
                  network.wait(1);
                  network.remove(address);
              }),
              unbroken);
}

TEST(Upload, ABrainThatStandsByDoesNotReplaceTheScenariosOwn) {
    Network network(chase(), {});
    const net::Endpoint lost = network.add_daemon({.animals = net::all_animals});
    network.run_to(5);
    network.add_daemon({.animals = net::all_animals, .brain = one_trick("rest")});
    network.wait(1);
    network.remove(lost);
    EXPECT_FALSE(network.tick(20));
    network.add_daemon({.animals = net::all_animals});
    network.run_to(end);
    EXPECT_EQ(network.world.hash(), clean_hash());
}

TEST(NoControl, NoClientSeizesAnAnimalOrChangesABrain) {
    Network network(chase(), {});
    network.restart_world(World(chase()), 0, false);
    const auto refusal_of = [&](const net::Endpoint& client) {
        const std::string refusal = input_error_of([&] { network.wait(1); });
        network.remove(client);
        return refusal;
    };
    const auto all_are_refused = [&] {
        for (const AnimalId id : {no_animal, AnimalId{37}}) {
            EXPECT_THAT(
                refusal_of(network.add_daemon({.first_id = id, .brain = one_trick("rest")})),
                HasSubstr("--no-control"));
        }
        EXPECT_THAT(refusal_of(network.add_outside_client(OutsideClient::pursuer())),
                    HasSubstr("--no-control"));
    };
    all_are_refused();
    network.add_daemon({.animals = net::all_animals});
    network.run_to(5);
    all_are_refused();
    const net::Endpoint rival = network.add_daemon({.first_id = 37});
    network.wait(1);
    EXPECT_EQ(network.client(rival).daemon->animals(), 0U);
    network.run_to(end);
    EXPECT_EQ(network.world.hash(), clean_hash());
}

TEST(NoControl, TheBrainsThatARunAlreadyHasStillJoin) {
    Network network(chase(), {});
    network.add_daemon({.animals = 2, .brain = one_trick("rest")});
    network.add_outside_client(OutsideClient::pursuer());
    network.wait(1);
    network.add_daemon({.animals = net::all_animals});
    network.run_to(10);
    network.restart_world(World(network.world), 1, false);
    network.run_to(20);
    EXPECT_EQ(network.world.at(col::action, 1), Action::rest);
    EXPECT_TRUE(network.world.is_outside(37));
}

TEST(Joining, ARequestThatCannotBeMetIsRefusedWithTheReason) {
    for (const auto& [id, reason] :
         {std::pair(9U, "there is no animal 9"), std::pair(1U, "animal 1 is scripted")}) {
        Network network(scenario_of("<animal/>" + wolf_at(50, 0)), {});
        network.add_daemon({.first_id = id});
        EXPECT_THAT(input_error_of([&] { network.wait(1); }), HasSubstr(reason));
    }
}

TEST(RealTime, ALateIntentIsCountedTheLastIsHeldBrieflyAndThenTheAnimalStands) {
    Network network(scenario_of("<animal/><animal x='5'/>"), {.most_delay_s = 0}, true);
    const net::Endpoint slow = network.add_daemon({.first_id = 0, .brain = one_trick("wander")});
    network.add_daemon({.first_id = 1});
    network.wait(1);
    network.run_to(30);
    EXPECT_EQ(network.server.exchange().traffic().late_intents, 0U);
    network.cut_off(slow);
    network.run_to(44);
    EXPECT_EQ(network.world.at(col::action, 0), Action::wander);
    network.run_to(47);
    EXPECT_EQ(network.world.at(col::action, 0), Action::stand);
    EXPECT_EQ(network.server.exchange().traffic().late_intents, 17U);
    network.cut_off(slow, false);
    network.run_to(48);
    EXPECT_EQ(network.world.at(col::action, 0), Action::wander);
}

TEST(RealTime, TheDropsAloneGiveTheSameRunAgain) {
    Network network(chase(), {.loss = 0.2F, .duplication = 0.2F, .most_delay_s = 0.02}, true);
    for (int i = 0; i < 5; ++i) network.add_daemon({.animals = 8});
    network.wait(5);
    network.run_to(end);
    EXPECT_GT(network.server.exchange().traffic().late_intents, 1000U);
    EXPECT_LT(network.server.exchange().traffic().late_intents, 38U * end * 3 / 4);

    World again(chase());
    for (auto input = network.inputs.begin(); again.tick() < end;) {
        again.sense();
        for (; input != network.inputs.end() && input->tick == again.tick(); ++input)
            again.apply(*input);
        again.think();
        again.act();
    }
    EXPECT_EQ(again.hash(), network.world.hash());
}

TEST(Server, DropsAnIntentThatNoBrainCouldHave) {
    Network network(chase(), {});
    network.add_daemon({.animals = net::all_animals});
    int count = 0;
    network.tamper = [&](Bytes& datagram) {
        if (net::parse(datagram)->kind != net::Kind::intents || ++count % 7 != 0) return;
        const float not_a_number = std::nanf("");
        if (count % 3 == 0) std::memcpy(&datagram[datagram.size() - 4], &not_a_number, 4);
        if (count % 3 == 1) datagram[net::Handover::fixed_bytes] = std::byte{200};
        if (count % 3 == 2) datagram.pop_back();
    };
    network.run_to(end);
    EXPECT_GT(network.server.dropped(), 100U);
    EXPECT_EQ(network.world.hash(), clean_hash());
}

TEST(Server, AStrangerChangesNothingAndGetsNoMoreThanItSent) {
    Network network(chase(), {});
    network.add_daemon({.animals = net::all_animals});
    const net::Endpoint stranger{.address = {127, 0, 0, 9}, .port = 9};
    for (std::uint32_t tick = 0; tick < end; ++tick) {
        for (std::uint32_t i = 0; i < 20; ++i) {
            // With the right run, and the epoch of the real daemon.
            Bytes datagram;
            ByteWriter out =
                net::begin_datagram(datagram, static_cast<net::Kind>(i), {1, 77, tick});
            const auto length =
                static_cast<std::uint32_t>(300 * draw(5, Purpose::review, i, tick)[0]);
            for (std::uint32_t j = 0; j < length; ++j)
                out.put(static_cast<std::uint8_t>(256 * draw(j, Purpose::review, i, tick)[1]));
            for (const Bytes& answer : network.inject(stranger, datagram))
                EXPECT_LE(answer.size(), datagram.size());
        }
        ASSERT_TRUE(network.tick());
    }
    EXPECT_EQ(network.world.hash(), clean_hash());
}

TEST(Watching, OverABadNetworkAViewerGetsTheSceneAndEachCommandCountsOnce) {
    Network network(scenario_of("<herd count='900'/>"),
                    {.loss = 0.25F, .duplication = 0.25F, .most_delay_s = 0.004});
    network.add_daemon({.animals = net::all_animals});
    Watcher& watcher = *network.client(network.add_watcher()).watcher;
    std::optional<Recipe> recipe;
    ASSERT_TRUE(network.wait(20, [&] { return (recipe = watcher.take_recipe()).has_value(); }));
    EXPECT_EQ(recipe, network.world.model().recipe);

    for (int i = 0; i < 3; ++i)
        watcher.command(record_of(input::Place{"wolf", {10 * static_cast<float>(i), 0}}));
    watcher.command(record_of(input::Place{"unicorn", {}}));
    network.wait(5);
    network.run_to(2);
    network.wait(5);
    EXPECT_EQ(network.world.id_count(), 903U);
    EXPECT_EQ(place_of(network.world, 902), (Vec2{20, 0}));

    Snapshot snapshot;
    skittish::Detail detail;
    ASSERT_TRUE(network.wait(20, [&] {
        watcher.want_detail();
        snapshot = watcher.take_snapshot().value_or(snapshot);
        detail = watcher.take_detail().value_or(detail);
        return snapshot.frame.tick == 2 && detail.tick == 2;
    }));
    EXPECT_EQ(watcher.notice(), "this world has no species called unicorn");
    EXPECT_EQ(snapshot.frame, frame_of(network.world));
    World copy(load_scenario(network.world.model().recipe));
    copy.restore(detail.tick, source_of(detail.chunks), detail.history);
    EXPECT_EQ(copy.hash(), network.world.hash());
}
// NOLINTEND(misc-const-correctness)

}  // namespace
}  // namespace skittish::test
