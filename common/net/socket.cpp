// Asio is slow to compile, so this file also holds the functions of endpoint.hpp.
#include "common/net/socket.hpp"

#include <fmt/core.h>
#include <netinet/udp.h>
#include <poll.h>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>
#include <bit>
#include <cstring>
#include <utility>

#include "common/error.hpp"
#include "common/text.hpp"

namespace skittish::net {
namespace {

using asio::ip::udp;

udp::endpoint to_asio(const Endpoint& endpoint) {
    if (endpoint.ipv6)
        return {asio::ip::address_v6(endpoint.address, endpoint.scope), endpoint.port};
    asio::ip::address_v4::bytes_type bytes{};
    std::copy_n(endpoint.address.begin(), bytes.size(), bytes.begin());
    return {asio::ip::address_v4(bytes), endpoint.port};
}

Endpoint from_asio(const udp::endpoint& theirs) {
    Endpoint endpoint{.port = theirs.port(), .ipv6 = theirs.address().is_v6()};
    if (endpoint.ipv6) {
        endpoint.address = theirs.address().to_v6().to_bytes();
        endpoint.scope = static_cast<std::uint32_t>(theirs.address().to_v6().scope_id());
    } else {
        std::ranges::copy(theirs.address().to_v4().to_bytes(), endpoint.address.begin());
    }
    return endpoint;
}

/// Datagrams end to end, all of one size but the last, which may be shorter.
struct Train {
    /// The kernel takes at most 64 datagrams, and 64 KiB.
    static constexpr std::size_t longest = 48;
    static constexpr std::size_t most_bytes = 65'536;

    Endpoint peer;
    std::size_t each = 0;
    Bytes bytes;

    [[nodiscard]] bool has_room_for(const Endpoint& to, std::size_t size) const {
        return to == peer && size > 0 && size <= each && bytes.size() % each == 0 &&
               bytes.size() < longest * each;
    }
};

/// A system call's message, with room for one number about it.
struct Envelope {
    iovec data;
    alignas(cmsghdr) std::array<std::byte, CMSG_SPACE(sizeof(int))> control{};
    msghdr header{};

    Envelope(std::span<std::byte> bytes, udp::endpoint& address, std::size_t address_bytes)
        : data{bytes.data(), bytes.size()} {
        header.msg_name = address.data();
        header.msg_namelen = static_cast<socklen_t>(address_bytes);
        header.msg_iov = &data;
        header.msg_iovlen = 1;
        header.msg_control = control.data();
        header.msg_controllen = control.size();
    }
};

void send_one(int descriptor, const Endpoint& to, ByteView datagram) {
    // Never waits, even if the send buffer is full.
    const udp::endpoint address = to_asio(to);
    sendto(descriptor, datagram.data(), datagram.size(), MSG_DONTWAIT, address.data(),
           static_cast<socklen_t>(address.size()));
}

/// False if the kernel or the route cannot take a train.
bool send_train(int descriptor, Train& train) {
    udp::endpoint address = to_asio(train.peer);
    Envelope envelope(train.bytes, address, address.size());
    const auto each = static_cast<std::uint16_t>(train.each);
    cmsghdr* const note = CMSG_FIRSTHDR(&envelope.header);
    *note = {.cmsg_len = CMSG_LEN(sizeof each), .cmsg_level = SOL_UDP, .cmsg_type = UDP_SEGMENT};
    std::memcpy(CMSG_DATA(note), &each, sizeof each);
    return sendmsg(descriptor, &envelope.header, MSG_DONTWAIT) >= 0 ||
           (errno != EIO && errno != EINVAL && errno != EMSGSIZE);
}

}  // namespace

std::vector<Endpoint> resolve_all(const std::string& host_and_port) {
    const Location where{excerpt(host_and_port)};
    const std::size_t colon = host_and_port.rfind(':');
    const auto port = parse_count(host_and_port.substr(colon + 1));
    if (colon == std::string::npos || colon == 0 || !port || *port > 65'535) {
        throw InputError(where,
                         "expected HOST:PORT, such as 127.0.0.1:7400, with a port up to 65535");
    }
    std::string host = host_and_port.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);

    asio::error_code error;
    const asio::ip::address literal = asio::ip::make_address(host, error);
    if (!error) return {from_asio({literal, static_cast<std::uint16_t>(*port)})};

    asio::io_context context;
    const auto results = udp::resolver(context).resolve(host, std::to_string(*port),
                                                        udp::resolver::numeric_service, error);
    if (error || results.empty())
        throw InputError(where, "cannot find this host: " + error.message());
    std::vector<Endpoint> addresses;
    for (const auto& result : results) intern(addresses, from_asio(result.endpoint()));
    std::ranges::stable_sort(addresses, {}, [](const Endpoint& address) {
        return std::pair(is_loopback(address), address.ipv6);
    });
    return addresses;
}

std::string to_string(const Endpoint& endpoint) {
    const std::string host = to_asio(endpoint).address().to_string();
    return fmt::format("{}:{}", endpoint.ipv6 ? "[" + host + "]" : host, endpoint.port);
}

bool is_loopback(const Endpoint& endpoint) { return to_asio(endpoint).address().is_loopback(); }

Endpoint reached_locally(const Endpoint& endpoint) {
    if (!to_asio(endpoint).address().is_unspecified()) return endpoint;
    return endpoint.ipv6 ? from_asio({asio::ip::address_v6::loopback(), endpoint.port})
                         : from_asio({asio::ip::address_v4::loopback(), endpoint.port});
}

struct Socket::Handle {
    asio::io_context context{ASIO_CONCURRENCY_HINT_UNSAFE};
    udp::socket socket{context};
    long timeout_ms = 0;
    bool sends_trains = false;
    Train leaving;
    Train arrived;    ///< its bytes are only room, and are empty unless trains are received
    ByteView unread;  ///< of `arrived`
};

Socket::Socket(const Endpoint& local) : handle_(std::make_unique<Handle>()) {
    const udp::endpoint address = to_asio(local);
    // The socket is opened here to get CLOEXEC. A child that inherited it would keep the port open
    // after its owner had died.
    const int descriptor = ::socket(address.protocol().family(), SOCK_DGRAM | SOCK_CLOEXEC, 0);
    asio::error_code error(descriptor < 0 ? errno : 0, asio::error::get_system_category());
    udp::socket& socket = handle_->socket;
    if (!error) error = socket.assign(address.protocol(), descriptor, error);
    // So that [::] means every address of both families, whatever the host's default.
    if (!error && local.ipv6) error = socket.set_option(asio::ip::v6_only(false), error);
    if (!error) error = socket.bind(address, error);
    if (error) {
        throw std::runtime_error(
            fmt::format("cannot listen on {}: {}", to_string(local), error.message()));
    }
    // The kernel may grant a smaller buffer. The send window is sized to fit the default one.
    error = socket.set_option(udp::socket::receive_buffer_size(1 << 20), error);
}

Socket::Socket(Socket&&) noexcept = default;
Socket& Socket::operator=(Socket&&) noexcept = default;
Socket::~Socket() {
    if (handle_) flush();
}

Endpoint Socket::local() const { return from_asio(handle_->socket.local_endpoint()); }

void Socket::use_trains() {
    const int descriptor = handle_->socket.native_handle();
    const auto can_set = [descriptor](int option, int value) {
        return setsockopt(descriptor, SOL_UDP, option, &value, sizeof value) == 0;
    };
    // A kernel without UDP_SEGMENT would send a train as one large datagram, so it is asked first.
    handle_->sends_trains = can_set(UDP_SEGMENT, 0);
    if (can_set(UDP_GRO, 1)) handle_->arrived.bytes.resize(Train::most_bytes);
}

void Socket::flush() {
    Train& train = handle_->leaving;
    const int descriptor = handle_->socket.native_handle();
    if (train.bytes.size() > train.each) handle_->sends_trains = send_train(descriptor, train);
    const bool has_left = train.bytes.size() > train.each && handle_->sends_trains;
    for (std::size_t at = 0; !has_left && at < train.bytes.size(); at += train.each)
        send_one(descriptor, train.peer,
                 ByteView(train.bytes).subspan(at, std::min(train.each, train.bytes.size() - at)));
    train.bytes.clear();
    train.each = 0;
}

void Socket::send(const Endpoint& to, ByteView datagram) {
    if (!handle_->sends_trains) {
        send_one(handle_->socket.native_handle(), to, datagram);
        return;
    }
    Train& train = handle_->leaving;
    if (!train.has_room_for(to, datagram.size())) {
        flush();
        if (!handle_->sends_trains) {
            send_one(handle_->socket.native_handle(), to, datagram);
            return;
        }
        train.peer = to;
        train.each = datagram.size();
    }
    train.bytes.insert(train.bytes.end(), datagram.begin(), datagram.end());
}

std::optional<std::size_t> Socket::receive(std::span<std::byte> buffer, Endpoint& from,
                                           double wait_s) {
    Train& train = handle_->arrived;
    if (train.bytes.empty()) return receive_from_kernel(buffer, from, wait_s, train.each);
    ByteView& unread = handle_->unread;
    if (unread.empty()) {
        const auto size = receive_from_kernel(train.bytes, train.peer, wait_s, train.each);
        if (!size) return std::nullopt;
        unread = ByteView(train.bytes).first(*size);
    }
    const ByteView datagram = unread.first(std::min(train.each, unread.size()));
    unread = unread.subspan(datagram.size());
    const std::size_t size = std::min(datagram.size(), buffer.size());
    std::copy_n(datagram.begin(), size, buffer.begin());
    from = train.peer;
    return size;
}

std::optional<std::size_t> Socket::receive_from_kernel(std::span<std::byte> buffer, Endpoint& from,
                                                       double wait_s, std::size_t& each) {
    flush();
    // Asio's own receive would sit out the timeout and then wait for ever.
    const int descriptor = handle_->socket.native_handle();
    if (wait_s > 0) {
        // Rounded down to a power of two, so that it seldom has to be set again.
        const auto timeout_ms = static_cast<long>(
            std::bit_floor(static_cast<unsigned>(std::clamp(wait_s * 1000, 1.0, 1000.0))));
        const timeval timeout{0, 1000 * timeout_ms};
        if (std::exchange(handle_->timeout_ms, timeout_ms) != timeout_ms)
            setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    }
    udp::endpoint sender;
    Envelope envelope(buffer, sender, sender.capacity());
    const ssize_t size = recvmsg(descriptor, &envelope.header, wait_s > 0 ? 0 : MSG_DONTWAIT);
    if (size < 0) return std::nullopt;
    from = from_asio(sender);
    int segment = 0;
    if (const cmsghdr* const note = CMSG_FIRSTHDR(&envelope.header);
        note != nullptr && note->cmsg_level == SOL_UDP && note->cmsg_type == UDP_GRO)
        std::memcpy(&segment, CMSG_DATA(note), sizeof segment);
    each = static_cast<std::size_t>(segment > 0 ? segment : size);
    return size;
}

bool Socket::wait(double seconds) {
    if (!handle_->unread.empty()) return true;
    flush();
    // One system call, where Asio's timed wait takes three.
    const auto nanoseconds = static_cast<long>(std::clamp(seconds, 0.0, 3600.0) * 1e9);
    const timespec timeout{nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
    pollfd watched{handle_->socket.native_handle(), POLLIN, 0};
    return ppoll(&watched, 1, &timeout, nullptr) > 0;
}

}  // namespace skittish::net
