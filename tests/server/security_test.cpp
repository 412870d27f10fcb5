#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/files.hpp"
#include "tests/support/network.hpp"
#include "tests/support/worlds.hpp"
#include "world/inputs/records.hpp"

namespace skittish::test {
namespace {

using Packets = std::vector<Network::Packet>;

std::shared_ptr<const Model> small_flock() {
    return scenario_of(R"(<herd count="8" radius="4"/><water x="20" radius="3"/>)" +
                       wolf_at(-8, 0));
}

net::Kind kind_of(ByteView datagram) { return net::parse(datagram).value_or(net::Message{}).kind; }

/// Every datagram of a run with two daemons, an outside brain, and two viewers of whom one leaves.
// NOLINTBEGIN(misc-const-correctness): clang-tidy 19 sees no change to any variable here
Packets capture(Network& network) {
    Packets captured;
    network.eavesdrop = [&](const Network::Packet& packet) { captured.push_back(packet); };
    network.add_outside_client(
        {{"7"}, {"x"}, {}, [](AnimalId, const auto&) { return OutsideClient::Answer{}; }});
    network.wait(1);
    network.add_daemon({.animals = 4});
    network.add_daemon({.animals = 4});
    network.add_watcher();
    Watcher& visitor = *network.client(network.add_watcher()).watcher;
    network.wait(1);
    visitor.command(record_of(input::Place{"wolf", {30, 0}}));
    network.wait(1);
    network.run_to(20);
    visitor.leave();
    network.wait(1);
    network.eavesdrop = nullptr;
    return captured;
}
// NOLINTEND(misc-const-correctness)

// NOLINTBEGIN(misc-const-correctness): clang-tidy 19 takes even loop counters here for constants
TEST(Security, NoDatagramSentAgainOrSentBackChangesAnything) {
    Network network(small_flock(), {.most_delay_s = 0});
    const Packets captured = capture(network);
    const auto state = [&] {
        Report report = network.server.report(network.now_s);
        report.dropped.clear();
        return std::tuple(encode_report(report), network.server.lobby().size(),
                          network.server.viewer_sessions().has_commands(), network.world.hash());
    };
    network.now_s += 1;
    const auto before = state();
    for (const auto& [client, to_server, bytes] : captured) {
        // A connection that has ended is only told so.
        for (const Bytes& answer : network.inject(client, bytes)) {
            EXPECT_EQ(kind_of(answer), net::Kind::refusal);
            EXPECT_LE(answer.size(), bytes.size());
        }
    }
    EXPECT_EQ(state(), before);
    EXPECT_GT(network.server.dropped(Drop::stale), 100U);
}

TEST(Security, OldDatagramsDoNotMakeADeadWorldSeemAlive) {
    Network network(small_flock(), {.most_delay_s = 0});
    int tried = 0;
    for (const auto& [address, to_server, bytes] : capture(network)) {
        const Network::Client& client = network.client(address);
        if (!client.daemon) continue;
        const double heard_s = client.daemon->connection().last_heard_s();
        client.receive(bytes, network.now_s + 50);
        client.receive(
            net::datagram({client.daemon->connection().header().epoch, 77, 1'000}, net::Goodbye{}),
            network.now_s + 50);
        EXPECT_EQ(client.daemon->connection().last_heard_s(), heard_s);
        EXPECT_EQ(client.daemon->connection().phase(), net::Connection::Phase::joined);
        ++tried;
    }
    EXPECT_GT(tried, 80);
}

TEST(Security, AnEarlierRunsDatagramsWinNothing) {
    Network network(small_flock(), {.most_delay_s = 0});
    const Packets captured = capture(network);
    for (const Network::Packet& packet : captured) network.remove(packet.client);
    network.restart_world(World(small_flock()), 0);
    for (const auto& [client, to_server, bytes] : captured) {
        for (const Bytes& answer : network.inject(client, bytes))
            EXPECT_LE(answer.size(), bytes.size());
    }
    const Report report = network.server.report(network.now_s);
    EXPECT_EQ(report.viewers + report.daemons.size(), 0U);
    EXPECT_EQ(network.world.hash(), World(small_flock()).hash());
    network.wait(11);
    EXPECT_EQ(network.server.lobby().size(), 0U);
}

TEST(Security, AFloodOfHellosTakesBoundedRoomAndKeepsNobodyOut) {
    Network network(small_flock(), {});
    const auto hello_from = [&](std::uint64_t nonce, int port) {
        Bytes hello = net::datagram({}, net::Hello{.nonce = nonce, .role = net::Role::viewer});
        hello.resize(net::Hello::padded_bytes);
        network.inject({.address = {127, 0, 0, 9}, .port = static_cast<std::uint16_t>(port)},
                       hello);
    };
    for (int port = 0; port < 500; ++port) hello_from(1, port);
    EXPECT_EQ(network.server.lobby().size(), 8U);
    for (int nonce = 0; nonce < 4'500; ++nonce) hello_from(nonce, 9);
    EXPECT_EQ(network.server.lobby().size(), 4'096U);
    network.add_daemon({.animals = net::all_animals});
    Watcher& watcher = *network.client(network.add_watcher()).watcher;
    EXPECT_TRUE(network.tick(1));
    EXPECT_TRUE(network.wait(1, [&] { return watcher.take_snapshot().has_value(); }));
}

TEST(Security, ADaemonCannotAnswerForAnothersAnimals) {
    Network network(small_flock(), {});
    const net::Endpoint honest = network.add_daemon({.animals = 4});
    const net::Endpoint other = network.add_daemon({.animals = 4});
    network.run_to(3);
    Bytes answer;
    network.eavesdrop = [&](const Network::Packet& packet) {
        if (packet.client == honest && kind_of(packet.bytes) == net::Kind::intents)
            answer = packet.bytes;
    };
    network.client(honest).mute_until_s = 1e9;
    ASSERT_FALSE(network.tick(0.5));
    EXPECT_THAT(network.inject(other, answer), testing::IsEmpty());
    EXPECT_FALSE(network.server.exchange().complete());
    EXPECT_EQ(network.server.dropped(Drop::connection), 1U);
    network.inject(honest, answer);
    EXPECT_TRUE(network.server.exchange().complete());
}

TEST(Security, AViewerCannotSpeakForABrain) {
    Network network(small_flock(), {});
    Watcher& watcher = *network.client(network.add_watcher()).watcher;
    network.wait(1);
    for (const std::string_view kind : {Input::late, Input::brain, Input::outside, Input::intents})
        watcher.command({.kind = std::string(kind), .animals = {0}});
    network.wait(1);
    EXPECT_EQ(watcher.status().commands, 4U);
    EXPECT_FALSE(network.server.viewer_sessions().has_commands());
}

TEST(Security, AHelloOfAnotherVersionIsToldOurs) {
    Network network(small_flock(), {});
    Bytes hello = net::datagram({}, net::Hello{.nonce = 42});
    hello.resize(net::Hello::padded_bytes);
    hello[2] = std::byte{9};
    EXPECT_THAT(network.inject({}, hello),
                testing::ElementsAre(
                    net::datagram({}, net::Refusal{42, net::Refusal::Reason::version, {}})));
    EXPECT_EQ(network.server.dropped(Drop::version), 1U);
}

TEST(Security, AClientWithoutSerialsIsRefused) {
    Network network(small_flock(), {});
    network.tamper = [](Bytes& datagram) {
        if (kind_of(datagram) == net::Kind::hello) datagram[net::header_bytes + 8] = std::byte{0};
    };
    network.add_daemon({.animals = net::all_animals});
    EXPECT_THAT(input_error_of([&] { network.wait(1); }), testing::HasSubstr("serials"));
    EXPECT_EQ(network.server.lobby().size(), 0U);
}

TEST(Security, ADaemonOfAnotherModelIsRefusedWithTheReason) {
    constexpr std::size_t model_offset = net::header_bytes + 29;
    // The first release's daemon has padding there, which is 0.
    for (const auto& [model, named] : {std::pair(0, "an earlier one"), {99, "version 99"}}) {
        Network network(small_flock(), {});
        network.tamper = [byte = static_cast<std::byte>(model)](Bytes& datagram) {
            if (kind_of(datagram) == net::Kind::hello) datagram[model_offset] = byte;
        };
        network.add_daemon({.animals = net::all_animals});
        EXPECT_THAT(input_error_of([&] { network.wait(1); }),
                    testing::HasSubstr("it has version " + std::to_string(model_version) +
                                       " of the model, and this daemon would think with " + named));
        EXPECT_EQ(network.server.lobby().size(), 0U);
    }
}

TEST(Security, ADaemonLeavesAWorldThatDoesNotCheckItsModel) {
    Network network(small_flock(), {});
    network.eavesdrop = [](Network::Packet& packet) {
        if (kind_of(packet.bytes) == net::Kind::welcome)
            packet.bytes[net::header_bytes + 8] = std::byte{net::Hello::numbered};
    };
    network.add_daemon({.animals = net::all_animals});
    EXPECT_THAT(input_error_of([&] { network.wait(1); }),
                testing::HasSubstr("the world is of an earlier Skittish"));
}

TEST(Soundness, EveryCheckpointOfEveryShippedScenarioPasses) {
    for (const auto& file :
         std::filesystem::directory_iterator(source_folder() / "config/scenarios")) {
        if (file.path().extension() != ".xml") continue;
        World world(shipped(file.path().stem()));
        World copy(shipped(file.path().stem()));
        for (int step = 0;
             step < 10 && world.tick() + 3 * world.model().tick_rate_hz < world.model().ticks;
             ++step) {
            run_for(world, 3);
            EXPECT_NO_THROW(restore_from(copy, world)) << file.path();
        }
    }
}

TEST(Soundness, AWildValueInAnyArrayIsRefused) {
    World world(small_flock());
    run_for(world, 3);
    const std::vector<Chunk> chunks = chunks_of(world);
    Chunk sound;
    for (Chunk chunk : chunks) sound.arrays.merge(chunk.arrays);
    ASSERT_TRUE(sound.arrays.contains("air.x"));
    const auto is_refused = [&]<class T>(const std::string& name, T value) {
        std::vector<Chunk> damaged = chunks;
        Chunk& holder = *std::ranges::find_if(
            damaged, [&](const Chunk& chunk) { return chunk.arrays.contains(name); });
        std::memcpy(holder.arrays.at(name).bytes.data(), &value, sizeof value);
        try {
            World copy(small_flock());
            copy.restore(world.tick(), source_of(damaged), {});
        } catch (const Malformed&) {
            return true;
        }
        return false;
    };
    for (const auto& [name, array] : sound.arrays) {
        if (array.bytes.empty()) continue;
        if (array.type == "f4") {
            EXPECT_TRUE(is_refused(name, std::nanf("")) && is_refused(name, -1e30F)) << name;
        }
        if (array.type == "f8") {
            EXPECT_TRUE(is_refused(name, std::nan("")) && is_refused(name, 1e300)) << name;
        }
    }
    for (const char* name :
         {"action", "air.odour", "air.species", "body.alive", "body.posture", "mind.choice"})
        EXPECT_TRUE(is_refused(name, std::uint8_t{200})) << name;
    for (const char* name :
         {"body.pond", "body.heading_x", "emotion.fear", "mind.state.1", "body.fullness"})
        EXPECT_TRUE(is_refused(name, 2.0F)) << name;
    EXPECT_TRUE(is_refused("body.velocity_x", 1e6F));
    EXPECT_FALSE(is_refused("body.velocity_x", 1.0F));
}
// NOLINTEND(misc-const-correctness)

}  // namespace
}  // namespace skittish::test
