#include "common/net/channel.hpp"

#include <gmock/gmock.h>

#include "common/net/connection.hpp"
#include "common/net/uplink.hpp"
#include "common/os/process.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

const Bytes goodbye = net::datagram({7, 8, 9}, net::Goodbye{});

Bytes sent_between(net::Channel& from, net::Channel& to) {
    from.send(to.local(), goodbye);
    EXPECT_TRUE(to.wait(10));
    const auto received = to.receive().value_or(net::Channel::Received{});
    return received.authentic ? Bytes(received.bytes.begin(), received.bytes.end()) : Bytes{};
}

TEST(Channel, AKeyedWorldHearsOnlyThoseWithItsKey) {
    const Scratch scratch;
    net::Channel world =
        net::Channel::listen(net::resolve("localhost:0"), scratch.path("made/key"));
    EXPECT_EQ(std::filesystem::status(scratch.path("made/key")).permissions(),
              std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);

    const std::string copied_on_windows =
        scratch.write("copy", read_file(scratch.path("made/key")) + "\r\n");
    net::Channel friendly = net::Channel::towards(world.local(), copied_on_windows);
    EXPECT_EQ(sent_between(friendly, world), goodbye);
    EXPECT_EQ(sent_between(world, friendly), goodbye);

    net::Channel stranger =
        net::Channel::towards(world.local(), scratch.write("other", "sixteen or more other bytes"));
    EXPECT_EQ(sent_between(stranger, world), Bytes{});
    net::Channel unkeyed = net::Channel::listen(net::resolve("127.0.0.1:0"), "");
    EXPECT_EQ(sent_between(unkeyed, world), Bytes{});
}

TEST(Channel, AWrongKeyIsAnsweredUnsignedAndWithNoMoreThanWasSent) {
    const Scratch scratch;
    net::Channel world = net::Channel::listen(net::resolve("127.0.0.1:0"), scratch.path("key"));
    net::Socket stranger(net::resolve("127.0.0.1:0"));
    int answers = 0;
    for (int kind = 0; kind < 16; ++kind) {
        for (const std::size_t size : {3, 36, 44, 46, 64, 255, 256, 1200, 1300}) {
            Bytes datagram;
            net::begin_datagram(datagram, static_cast<net::Kind>(kind), {1, 2, 3});
            datagram.resize(size);
            stranger.send(world.local(), datagram);
            EXPECT_FALSE(world.receive(1).value_or(net::Channel::Received{}).authentic);
            std::array<std::byte, 2000> answer{};
            net::Endpoint from;
            const auto length = stranger.receive(answer, from);
            EXPECT_LE(length.value_or(0), size);
            EXPECT_EQ(
                std::count(&answer[net::tag_offset], &answer[net::header_bytes], std::byte{0}), 16);
            answers += length ? 1 : 0;
        }
    }
    EXPECT_GE(answers, 3);
}

/// Greets through `uplink` until welcomed. `answer` makes the reply of `world` to a hello.
bool is_welcomed(net::Uplink& uplink, net::Socket& world,
                 const std::function<Bytes(std::uint64_t)>& answer) {
    net::Connection connection(
        {.nonce = 5}, {}, [&](ByteView datagram) { uplink.send(datagram); }, wall_time_s());
    for (const double until_s = wall_time_s() + 30;
         wall_time_s() < until_s && !connection.ever_welcomed();) {
        connection.advance(wall_time_s());
        std::array<std::byte, net::datagram_bytes> hello{};
        net::Endpoint from;
        if (world.receive(hello, from, 0.01)) world.send(from, answer(5));
        if (const auto datagram = uplink.receive(0.01))
            connection.receive(*datagram, wall_time_s());
    }
    return connection.ever_welcomed();
}

Bytes welcome_for(std::uint64_t nonce) {
    return net::datagram({1, 2, 0}, net::Welcome{nonce, 0, 30, 0});
}

TEST(Uplink, TriesEachAddressOfAHostInTurn) {
    const net::Socket silent(net::resolve("127.0.0.1:0"));
    net::Socket world(net::resolve("[::1]:0"));
    net::Uplink uplink("both", {silent.local(), world.local()}, "");
    EXPECT_TRUE(is_welcomed(uplink, world, welcome_for));
}

TEST(Uplink, TakesAnAnswerFromAnotherOfTheWorldsAddresses) {
    // Asked at 127.0.0.2, a socket on every address answers from 127.0.0.1.
    net::Socket world(net::resolve("[::]:0"));
    net::Uplink uplink("127.0.0.2:" + std::to_string(world.local().port), "");
    EXPECT_TRUE(is_welcomed(uplink, world, welcome_for));
}

TEST(Uplink, TellsOfAnotherProtocolVersionWithOrWithoutAKey) {
    const Scratch scratch;
    for (const std::string& key_file :
         {std::string(), scratch.write("key", "sixteen or more bytes")}) {
        net::Socket world(net::resolve("127.0.0.1:0"));
        net::Uplink uplink(net::to_string(world.local()), key_file);
        const auto refusal_for = [](std::uint64_t nonce) {
            Bytes refusal =
                net::datagram({}, net::Refusal{nonce, net::Refusal::Reason::version, {}});
            refusal[2] = std::byte{9};
            return refusal;
        };
        EXPECT_THAT([&] { is_welcomed(uplink, world, refusal_for); },
                    testing::ThrowsMessage<std::runtime_error>(
                        testing::HasSubstr("speaks protocol version 9")));
    }
}

TEST(Serials, EachIsTakenOnceInAnyOrderAndNeverByItsSender) {
    net::Serials world(net::Serials::End::world);
    for (const auto& [serial, fresh] :
         std::vector<std::pair<std::uint32_t, bool>>{{0, false},
                                                     {2, true},
                                                     {1, true},
                                                     {2, false},
                                                     {100, true},
                                                     {37, true},
                                                     {37, false},
                                                     {36, false},
                                                     {0x8000'0065, false},
                                                     {101, true},
                                                     {100, false}})
        EXPECT_EQ(world.take(serial), fresh) << serial;
}

TEST(Endpoint, ReadsAndWritesBothFamilies) {
    for (const std::string text : {"127.0.0.1:7400", "[::1]:65535"}) {
        EXPECT_EQ(net::to_string(net::resolve(text)), text);
        EXPECT_TRUE(net::is_loopback(net::resolve(text)));
    }
    EXPECT_EQ(net::to_string(net::reached_locally(net::resolve("0.0.0.0:5"))), "127.0.0.1:5");
    EXPECT_THROW(net::resolve("127.0.0.1:65536"), InputError);
}

}  // namespace
}  // namespace skittish::test
