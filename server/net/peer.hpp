#pragma once

#include <functional>
#include <memory>

#include "common/net/endpoint.hpp"
#include "common/net/serials.hpp"
#include "server/net/report.hpp"

namespace skittish {

/// How the server's logic hands over a datagram.
using SendTo = std::function<void(const net::Endpoint&, ByteView)>;

/// Why a datagram was dropped, unless it was taken.
using DropReason = std::optional<Drop>;
inline constexpr DropReason taken;

/// A client that has been welcomed.
struct Peer {
    /// After this much silence, a client that holds nothing is forgotten. It joins again if it is
    /// still there.
    static constexpr double forgotten_s = 10;

    net::Endpoint address;
    net::Header header;
    net::Hello hello;
    std::shared_ptr<const Bytes> briefing;
    double heard_s = 0;
    net::Serials serials{net::Serials::End::world};
};

}  // namespace skittish
