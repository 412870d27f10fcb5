#pragma once

#include <deque>
#include <map>
#include <set>

#include "server/net/peer.hpp"

namespace skittish {

/// Clients that have been sent a welcome and have not yet answered it. Anyone can replay a captured
/// hello, so a hello alone wins only a place here, for a short while.
class PendingClients {
  public:
    /// Whether this hello has led to a connection already.
    [[nodiscard]] bool is_spent(const net::Hello& hello) const {
        return spent_.contains(hello.nonce);
    }
    /// The waiting client that sent this hello from this address, if there is one.
    Peer* find(const net::Hello& hello, const net::Endpoint& from);
    Peer* find(std::uint32_t epoch);
    /// Makes room if need be, at the cost of the oldest.
    Peer& add(Peer peer);
    /// Call once a client has used its epoch.
    void spend(const net::Hello& hello);
    void remove(std::uint32_t epoch) { waiting_.erase(epoch); }
    void forget_silent(double since_s);

    [[nodiscard]] std::size_t size() const { return waiting_.size(); }

  private:
    std::map<std::uint32_t, Peer> waiting_;  ///< by epoch
    std::set<std::uint64_t> spent_;
    std::deque<std::uint64_t> spent_in_order_;
};

}  // namespace skittish
