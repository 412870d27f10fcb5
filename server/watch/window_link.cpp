#include "server/watch/window_link.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <system_error>

#include "server/fields.hpp"

namespace skittish {

std::pair<Descriptor, Descriptor> WindowLink::open_ends() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot start the viewer");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void WindowLink::send(const Message& message) const {
    const Bytes bytes = fields::encode_any(message);
    ::send(end_.number(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

std::optional<WindowLink::Message> WindowLink::receive(double wait_s) const {
    constexpr std::size_t longest_message = 8'192;  // twice the longest path
    pollfd watched{end_.number(), POLLIN, 0};
    if (poll(&watched, 1, static_cast<int>(wait_s * 1000)) <= 0) return std::nullopt;
    Bytes bytes(longest_message);
    const ssize_t size = recv(end_.number(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (size <= 0) return std::nullopt;
    bytes.resize(static_cast<std::size_t>(size));
    return fields::decode_any<Message>(bytes);
}

}  // namespace skittish
