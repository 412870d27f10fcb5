#include "server/net/pending_clients.hpp"

#include <algorithm>

#include "common/limits.hpp"

namespace skittish {
namespace {

constexpr std::size_t lobby_places = limits::brain_processes;
/// Limits the places that one hello can take, so that replaying it from many ports cannot push
/// other clients out.
constexpr std::ptrdiff_t places_per_nonce = 8;
constexpr std::size_t remembered_nonces = 4 * lobby_places;

}  // namespace

Peer* PendingClients::find(const net::Hello& hello, const net::Endpoint& from) {
    for (auto& [epoch, peer] : waiting_) {
        if (peer.hello.nonce == hello.nonce && peer.address == from) return &peer;
    }
    return nullptr;
}

Peer* PendingClients::find(std::uint32_t epoch) {
    const auto found = waiting_.find(epoch);
    return found == waiting_.end() ? nullptr : &found->second;
}

Peer& PendingClients::add(Peer peer) {
    const auto alike = [&](const auto& entry) {
        return entry.second.hello.nonce == peer.hello.nonce;
    };
    if (std::ranges::count_if(waiting_, alike) >= places_per_nonce)
        waiting_.erase(std::ranges::find_if(waiting_, alike));
    if (waiting_.size() >= lobby_places) waiting_.erase(waiting_.begin());
    const std::uint32_t epoch = peer.header.epoch;
    return waiting_[epoch] = std::move(peer);
}

void PendingClients::spend(const net::Hello& hello) {
    if (!spent_.insert(hello.nonce).second) return;
    spent_in_order_.push_back(hello.nonce);
    if (spent_.size() <= remembered_nonces) return;
    spent_.erase(spent_in_order_.front());
    spent_in_order_.pop_front();
}

void PendingClients::forget_silent(double since_s) {
    std::erase_if(waiting_, [&](const auto& entry) { return entry.second.heard_s < since_s; });
}

}  // namespace skittish
