#include "common/net/channel.hpp"

#include <gmock/gmock.h>

#include "common/net/connection.hpp"
#include "common/net/uplink.hpp"
#include "common/os/process.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

const Bytes goodbye = net::datagram({7, 8, 9}, net::Goodbye{});

const net::Endpoint any_port = net::resolve("127.0.0.1:0");
constexpr std::string_view worlds_key = "the key of this world";

/// What `world` accepts of a goodbye that `client` sends it.
Bytes heard_from(net::Uplink& client, net::Channel& world) {
    client.send(goodbye);
    EXPECT_TRUE(world.wait(10));
    const auto received = world.receive().value_or(net::Channel::Received{});
    if (!received.authentic) return {};
    world.send(received.from, goodbye);
    EXPECT_TRUE(client.wait(10));
    EXPECT_TRUE(std::ranges::equal(client.receive().value_or(ByteView{}), goodbye));
    return {received.bytes.begin(), received.bytes.end()};
}

TEST(Channel, AWorldHearsOnlyThoseWithItsKey) {
    const Scratch scratch;
    net::Channel world(any_port, net::Key(worlds_key));
    const std::string address = net::to_string(world.local());
    net::Uplink copied_on_windows(address, scratch.write("copy", std::string(worlds_key) + "\r\n"));
    EXPECT_EQ(heard_from(copied_on_windows, world), goodbye);
    net::Uplink stranger(address, scratch.write("other", "sixteen or more other bytes"));
    EXPECT_EQ(heard_from(stranger, world), Bytes{});
    net::Socket(any_port).send(world.local(), goodbye);
    EXPECT_FALSE(world.receive(1).value_or(net::Channel::Received{}).authentic);
}

TEST(Key, EitherKindOfTagCoversEveryBitAndNeedsTheKey) {
    const net::Key key(worlds_key);
    for (const std::byte how : {std::byte{0}, net::quick_tag}) {
        Bytes sent = net::datagram({7, 8, 9}, net::Intents{1, 2, 0, bytes_of("some columns")});
        sent[net::kind_offset] |= how;
        key.sign(sent);
        EXPECT_EQ(net::parse(sent).value_or(net::Message{}).kind, net::Kind::intents);
        for (std::size_t bit = 0; bit < 8 * sent.size(); ++bit) {
            Bytes changed = sent;
            changed[bit / 8] ^= std::byte{1} << bit % 8;
            ASSERT_FALSE(key.verify(changed)) << bit;
        }
        EXPECT_FALSE(net::Key("sixteen or more other bytes").verify(sent));
        EXPECT_TRUE(key.verify(sent));
    }
}

TEST(Socket, DatagramsComeWholeAndInOrderWhicheverEndUsesTrains) {
    for (const int trains : {1, 2, 3}) {
        net::Socket sender(any_port);
        net::Socket receiver(any_port);
        if ((trains & 1) != 0) sender.use_trains();
        if ((trains & 2) != 0) receiver.use_trains();
        std::vector<Bytes> sent;
        for (const std::size_t size : {900, 900, 900, 20, 900, 1200, 1200, 1})
            sender.send(receiver.local(), sent.emplace_back(size, std::byte(sent.size())));
        sender.flush();
        for (const Bytes& expected : sent) {
            Bytes received(2000);
            net::Endpoint from;
            received.resize(receiver.receive(received, from, 5).value_or(0));
            EXPECT_EQ(received, expected) << trains;
            EXPECT_EQ(from, sender.local());
        }
    }
}

TEST(Channel, AWrongKeyIsAnsweredUnsignedAndWithNoMoreThanWasSent) {
    const std::string salt = net::unpredictable_text();
    net::Channel world(any_port, net::Key(worlds_key), salt);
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

Bytes signed_with(std::string_view key, Bytes datagram) {
    net::Key(key).sign(datagram);
    return datagram;
}

Bytes unsigned_welcome(std::uint64_t nonce) {
    return net::datagram({1, 2, 0}, net::Welcome{nonce, net::Hello::numbered, 30, 0});
}

Bytes welcome_for(std::uint64_t nonce) { return signed_with(worlds_key, unsigned_welcome(nonce)); }

class Uplink : public testing::Test {
  protected:
    Scratch scratch;
    std::string key_file = scratch.write("key", std::string(worlds_key));
};

TEST_F(Uplink, TriesEachAddressOfAHostInTurn) {
    const net::Socket silent(any_port);
    net::Socket world(net::resolve("[::1]:0"));
    net::Uplink uplink("both", {silent.local(), world.local()}, key_file);
    EXPECT_TRUE(is_welcomed(uplink, world, welcome_for));
}

TEST_F(Uplink, TakesAnAnswerFromAnotherOfTheWorldsAddresses) {
    // Asked at 127.0.0.2, a socket on every address answers from 127.0.0.1.
    net::Socket world(net::resolve("[::]:0"));
    net::Uplink uplink("127.0.0.2:" + std::to_string(world.local().port), key_file);
    EXPECT_TRUE(is_welcomed(uplink, world, welcome_for));
}

TEST_F(Uplink, TellsOfAnotherProtocolVersion) {
    net::Socket world(any_port);
    net::Uplink uplink(net::to_string(world.local()), key_file);
    const auto refusal_for = [](std::uint64_t nonce) {
        Bytes refusal = net::datagram({}, net::Refusal{nonce, net::Refusal::Reason::version, {}});
        refusal[2] = std::byte{9};
        return refusal;
    };
    EXPECT_THAT([&] { is_welcomed(uplink, world, refusal_for); },
                testing::ThrowsMessage<std::runtime_error>(
                    testing::HasSubstr("speaks protocol version 9")));
}

TEST_F(Uplink, DoesNotJoinAWorldOnLoopbackThatDoesNotSign) {
    net::Socket world(any_port);
    net::Uplink uplink(net::to_string(world.local()), "");
    EXPECT_THAT([&] { is_welcomed(uplink, world, unsigned_welcome); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("does not sign")));
}

TEST_F(Uplink, MakesALaunchsKeyFromItsSaltButNeverChangesKeyWithinAConnection) {
    const std::string launchs_key = net::Key(worlds_key).for_launch("salt");
    // As Python's hashlib gives it, from the protocol's page.
    EXPECT_EQ(launchs_key, "65a489ad53f2acf0d09326645c58bfc1892413128555654e913d71a8c577168d");
    for (const std::string_view key : {std::string_view(launchs_key), worlds_key}) {
        net::Socket world(any_port);
        net::Uplink uplink(net::to_string(world.local()), key_file);
        bool salted = false;
        ASSERT_TRUE(is_welcomed(uplink, world, [&](std::uint64_t nonce) {
            if (std::exchange(salted, true)) return signed_with(key, unsigned_welcome(nonce));
            return net::datagram({},
                                 net::Refusal{nonce, net::Refusal::Reason::key, bytes_of("salt")});
        }));
        uplink.send(goodbye);
        std::array<std::byte, net::datagram_bytes> buffer{};
        net::Endpoint client;
        while (world.receive(buffer, client, 0.05)) {
        }
        EXPECT_TRUE(
            std::ranges::equal(std::span(buffer).first(goodbye.size()), signed_with(key, goodbye)));
        while (uplink.receive()) {
        }
        for (const std::string_view signer : {worlds_key, std::string_view(launchs_key)}) {
            world.send(client, signed_with(signer, goodbye));
            EXPECT_EQ(uplink.receive(1).value_or(ByteView{}).empty(), signer != key);
        }
    }
}

TEST(Download, TakesMemoryOnlyForChunksThatItAskedForAndGot) {
    const Bytes full(net::Chunk::capacity);
    net::Download download(0, 1U << 30U);
    download.receive({0, 900'000, full});
    download.receive({0, 2, full});
    EXPECT_EQ(download.bytes().size(), 3 * net::Chunk::capacity);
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
