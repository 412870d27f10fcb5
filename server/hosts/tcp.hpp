#pragma once

#include <string>
#include <vector>

#include "common/os/descriptor.hpp"

/// Sockets that never block, and this host's addresses.
namespace skittish::hosts {

/// Those of its interfaces that other hosts might reach, IPv4 first: no loopback and no link-local.
std::vector<std::string> own_addresses();
std::string own_name();
/// "host:port" or "[IPv6]:port"
std::string with_port(const std::string& host, const std::string& port);

/// On a free port, of loopback alone or of every address.
Descriptor listen_for_calls(bool everywhere);
std::string port_of(const Descriptor& socket);
/// The numeric address of the other end.
std::string peer_of(const Descriptor& socket);

// Each of these returns a socket that is not open if there is no connection. One that is open fails
// once the other host has been silent for `patience_s`.
Descriptor accept_call(const Descriptor& listener, double patience_s);
Descriptor call(const std::string& host, const std::string& port, double timeout_s,
                double patience_s);

}  // namespace skittish::hosts
