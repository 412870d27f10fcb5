#include "common/net/channel.hpp"

namespace skittish::net {

void Channel::send(const Endpoint& to, ByteView datagram) {
    outgoing_.assign(datagram.begin(), datagram.end());
    key_.sign(outgoing_);
    socket_.send(to, outgoing_);
}

std::optional<Channel::Received> Channel::receive(double wait_s) {
    Endpoint from;
    const auto size = socket_.receive(incoming_, from, wait_s);
    if (!size) return std::nullopt;
    const std::span datagram = std::span(incoming_).first(*size);
    if (key_.verify(datagram)) return Received{datagram, from};
    const std::optional<Message> message = parse(datagram);
    if (!message) return Received{datagram, from, false};
    const bool same_version = message->version == protocol_version;
    const auto answer = same_version ? rebuff(*message, Refusal::Reason::key, salt_)
                                     : rebuff(*message, Refusal::Reason::version);
    // The refusal is not signed, or a stranger could have the world sign bytes of the stranger's
    // choosing.
    if (answer) socket_.send(from, *answer);
    return Received{datagram, from, false,
                    same_version && message->kind == Kind::hello && !salt_.empty()};
}

}  // namespace skittish::net
