#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace skittish::net {

/// A UDP address, as a plain value.
struct Endpoint {
    std::array<unsigned char, 16> address{};  ///< IPv4 takes the first four bytes
    std::uint32_t scope = 0;
    std::uint16_t port = 0;
    bool ipv6 = false;

    friend auto operator<=>(const Endpoint&, const Endpoint&) = default;
};

/// From "HOST:PORT" or "[IPv6]:PORT". Those that other hosts can reach come first, and IPv4 before
/// IPv6.
std::vector<Endpoint> resolve_all(const std::string& host_and_port);
inline Endpoint resolve(const std::string& host_and_port) {
    return resolve_all(host_and_port).front();
}
std::string to_string(const Endpoint& endpoint);
bool is_loopback(const Endpoint& endpoint);
/// How a program on the same host reaches a server bound to `endpoint`, which may be a wildcard.
Endpoint reached_locally(const Endpoint& endpoint);

}  // namespace skittish::net
