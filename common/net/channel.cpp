#include "common/net/channel.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skittish::net {

Channel::Channel(const Endpoint& local, const std::string& key_file, bool must_sign)
    : socket_(local),
      key_file_(key_file.empty() ? Key::default_file() : std::filesystem::path(key_file)),
      must_sign_(must_sign) {}

Channel Channel::listen(const Endpoint& local, const std::string& key_file) {
    Channel channel(local, key_file, !key_file.empty() || !is_loopback(local));
    channel.listens_ = true;
    channel.signs_ = channel.must_sign_;
    if (channel.must_sign_) channel.key_ = Key::read_or_make(channel.key_file_);
    return channel;
}

Channel Channel::towards(const Endpoint& world, const std::string& key_file) {
    const Endpoint anywhere{.ipv6 = world.ipv6};
    return {is_loopback(world) ? reached_locally(anywhere) : anywhere, key_file,
            !key_file.empty() || !is_loopback(world)};
}

void Channel::send(const Endpoint& to, ByteView datagram) {
    std::error_code absent;
    if (signs_ && !key_ && std::filesystem::exists(key_file_, absent)) key_ = Key::read(key_file_);
    if (signs_ && key_) {
        outgoing_.assign(datagram.begin(), datagram.end());
        key_->sign(outgoing_);
        socket_.send(to, outgoing_);
    } else {
        // Even a client that lacks the key that it needs says hello, so as to be told.
        socket_.send(to, datagram);
    }
}

std::optional<Channel::Received> Channel::receive(double wait_s) {
    Endpoint from;
    const auto size = socket_.receive(incoming_, from, wait_s);
    if (!size) return std::nullopt;
    const std::span datagram = std::span(incoming_).first(*size);
    if (must_sign_ && key_ && key_->verify(datagram)) return Received{datagram, from};
    if (listens_ && !must_sign_) return Received{datagram, from};
    const std::optional<Message> message = parse(datagram);
    if (message && listens_) {
        // Unsigned, or a stranger could have the world sign words of its choosing.
        const bool same_version = message->version == protocol_version;
        if (const auto answer =
                rebuff(*message, same_version ? Refusal::Reason::key : Refusal::Reason::version))
            socket_.send(from, *answer);
    } else if (message && !must_sign_) {
        signs_ = is_about_the_key(*message) ||
                 std::ranges::any_of(datagram.subspan(tag_offset, tag_bytes),
                                     [](std::byte byte) { return byte != std::byte{0}; });
    }
    return Received{datagram, from, !must_sign_};
}

std::string Channel::key_advice() const {
    if (key_) {
        return fmt::format("; the world's is not the one in {}: copy it there, or give --key-file",
                           key_file_.string());
    }
    return fmt::format("; there is no key file {}: copy the world's there, or give --key-file",
                       key_file_.string());
}

}  // namespace skittish::net
