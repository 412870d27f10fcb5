#pragma once

#include <array>
#include <vector>

#include "common/net/key.hpp"
#include "common/net/messages.hpp"
#include "common/net/socket.hpp"

namespace skittish::net {

/// A client's socket to a world. It signs and checks every datagram, tries each of the host's
/// addresses until one answers, and detects a wrong key.
class Uplink {
  public:
    /// An empty `key_file` stands for the user's own.
    Uplink(const std::string& host_and_port, const std::string& key_file)
        : Uplink(host_and_port, resolve_all(host_and_port), key_file) {}
    Uplink(std::string name, const std::vector<Endpoint>& addresses, const std::string& key_file);

    /// Throws once the world has done nothing but turn this client away for a while.
    void send(ByteView datagram);
    /// As Socket::receive. A datagram with a wrong tag comes back empty.
    std::optional<ByteView> receive(double wait_s = 0);
    bool wait(double seconds) { return routes_[current_].socket.wait(seconds); }
    void use_trains() {
        for (Route& route : routes_) route.socket.use_trains();
    }

    /// What to say when no welcome has come within `wait_s`.
    [[nodiscard]] std::string no_answer(double wait_s) const;

  private:
    struct Route {
        Endpoint world;
        Socket socket;
    };

    void send_signed(ByteView datagram, const Key& key);
    bool is_authentic(std::span<std::byte> datagram);
    void weigh_rebuff(const Message& message);

    std::string name_;
    std::string key_file_;
    Key given_key_;
    std::optional<Key> launch_key_;  ///< made from the given one, if a world has named a salt
    Key key_;                        ///< whichever of the two the world last welcomed
    std::vector<Route> routes_;
    std::size_t current_ = 0;
    int unanswered_hellos_ = 0;
    Header asked_;  ///< of the last datagram sent, so its run is 0 while this client greets
    std::uint64_t nonce_ = 0;
    std::string rebuff_;  ///< why the world seems to turn this client away
    double rebuffed_since_s_ = 0;
    std::array<std::byte, datagram_bytes + 1> incoming_{};
    Bytes outgoing_;
};

}  // namespace skittish::net
