#include "server/hosts/tcp.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include "common/text.hpp"

namespace skittish::hosts {
namespace {

constexpr int stream_type = SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC;

struct NumericName {
    std::string host;
    std::string port;
};

NumericName numeric_name(const sockaddr* address) {
    std::array<char, NI_MAXHOST> host{};
    std::array<char, NI_MAXSERV> port{};
    getnameinfo(address, address->sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6),
                host.data(), host.size(), port.data(), port.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
    NumericName name{host.data(), port.data()};
    // How an IPv6 socket shows an IPv4 caller.
    constexpr std::string_view mapped = "::ffff:";
    if (name.host.starts_with(mapped) && name.host.find('.') != std::string::npos)
        name.host.erase(0, mapped.size());
    return name;
}

/// `ask` is getsockname or getpeername.
NumericName name_of_end(const Descriptor& socket, int (*ask)(int, sockaddr*, socklen_t*)) {
    sockaddr_storage storage{};
    auto* const address = reinterpret_cast<sockaddr*>(&storage);
    socklen_t size = sizeof storage;
    return ask(socket.number(), address, &size) == 0 ? numeric_name(address) : NumericName{};
}

std::unique_ptr<addrinfo, void (*)(addrinfo*)> look_up(const std::string& host,
                                                       const std::string& port) {
    const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (getaddrinfo(host.c_str(), port.c_str(), &hints, &found) != 0) found = nullptr;
    return {found, freeaddrinfo};
}

void set_option(const Descriptor& socket, int level, int name, int value) {
    setsockopt(socket.number(), level, name, &value, sizeof value);
}

/// The kernels probe each other, so a host that vanishes is noticed and a busy one is not blamed.
Descriptor watched_over(Descriptor socket, double patience_s) {
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, 2);
    set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, 1);
    set_option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT,
               static_cast<int>(1'000 * std::clamp(patience_s, 5.0, 1e6)));
    return socket;
}

}  // namespace

std::vector<std::string> own_addresses() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) return {};
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> all(first, freeifaddrs);
    std::vector<std::string> addresses;
    for (const int family : {AF_INET, AF_INET6}) {
        for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
            if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != family ||
                (entry->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP)
                continue;
            const std::string address = numeric_name(entry->ifa_addr).host;
            if (!address.starts_with("fe80:")) intern(addresses, address);
        }
    }
    return addresses;
}

std::string own_name() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

std::string with_port(const std::string& host, const std::string& port) {
    return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + port;
}

Descriptor listen_for_calls(bool everywhere) {
    for (const char* const host :
         {everywhere ? "::" : "127.0.0.1", everywhere ? "0.0.0.0" : "::1"}) {
        const auto address = look_up(host, "0");
        if (!address) continue;
        Descriptor listener(socket(address->ai_family, stream_type, 0));
        if (address->ai_family == AF_INET6) set_option(listener, IPPROTO_IPV6, IPV6_V6ONLY, 0);
        if (bind(listener.number(), address->ai_addr, address->ai_addrlen) == 0 &&
            listen(listener.number(), SOMAXCONN) == 0)
            return listener;
    }
    throw std::system_error(errno, std::generic_category(), "cannot listen for the hosts");
}

std::string port_of(const Descriptor& socket) { return name_of_end(socket, getsockname).port; }
std::string peer_of(const Descriptor& socket) { return name_of_end(socket, getpeername).host; }

Descriptor accept_call(const Descriptor& listener, double patience_s) {
    Descriptor accepted(accept4(listener.number(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
    return accepted.number() < 0 ? Descriptor() : watched_over(std::move(accepted), patience_s);
}

Descriptor call(const std::string& host, const std::string& port, double timeout_s,
                double patience_s) {
    const auto found = look_up(host, port);
    for (const addrinfo* address = found.get(); address != nullptr; address = address->ai_next) {
        Descriptor caller(socket(address->ai_family, stream_type, 0));
        if (connect(caller.number(), address->ai_addr, address->ai_addrlen) != 0 &&
            errno != EINPROGRESS)
            continue;
        pollfd watched{caller.number(), POLLOUT, 0};
        if (poll(&watched, 1, static_cast<int>(1'000 * timeout_s)) == 1 &&
            watched.revents == POLLOUT)
            return watched_over(std::move(caller), patience_s);
    }
    return {};
}

}  // namespace skittish::hosts
