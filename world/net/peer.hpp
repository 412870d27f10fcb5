#pragma once

#include <functional>
#include <memory>

#include "common/net/endpoint.hpp"
#include "common/net/messages.hpp"

namespace skittish {

/// How the server's logic hands over a datagram.
using SendTo = std::function<void(const net::Endpoint&, ByteView)>;

/// A client that has been welcomed.
struct Peer {
    net::Endpoint address;
    net::Header header;
    net::Hello hello;
    std::shared_ptr<const Bytes> briefing;
    double heard_s = 0;
};

}  // namespace skittish
