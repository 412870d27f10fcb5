#include "common/net/channel.hpp"

#include <gtest/gtest.h>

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
