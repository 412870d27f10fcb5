#pragma once

#include <vector>

#include "common/net/channel.hpp"

namespace skittish::net {

/// A client's way to a world. It tries each of the host's addresses until one answers, and finds
/// out if the key is wrong.
class Uplink {
  public:
    Uplink(const std::string& host_and_port, const std::string& key_file)
        : Uplink(host_and_port, resolve_all(host_and_port), key_file) {}
    Uplink(std::string name, const std::vector<Endpoint>& addresses, const std::string& key_file);

    /// Throws once the world has done nothing but turn this client away for a while.
    void send(ByteView datagram);
    /// As Socket::receive. A datagram with a wrong tag comes back empty.
    std::optional<ByteView> receive(double wait_s = 0);
    bool wait(double seconds) { return routes_[current_].channel.wait(seconds); }

    /// What to say when no welcome has come within `wait_s`.
    [[nodiscard]] std::string no_answer(double wait_s) const;

  private:
    struct Route {
        Endpoint world;
        Channel channel;
    };

    void weigh_rebuff(const Message& message);

    std::string name_;
    std::vector<Route> routes_;
    std::size_t current_ = 0;
    int unanswered_hellos_ = 0;
    Header asked_;
    std::uint64_t nonce_ = 0;
    std::string rebuff_;  ///< why the world seems to turn this client away
    double rebuffed_since_s_ = 0;
};

}  // namespace skittish::net
