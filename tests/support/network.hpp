#pragma once

#include <map>
#include <memory>

#include "brain/daemon.hpp"
#include "world/net/server.hpp"
#include "world/watch/watcher.hpp"

namespace skittish::test {

/// A world's server, its daemons and a viewer, on a virtual clock and a network with seeded faults.
class Network {
  public:
    struct Faults {
        float loss = 0;
        float duplication = 0;
        double most_delay_s = 0.0001;
        std::uint64_t seed = 0;
    };

    Network(std::shared_ptr<const Scenario> scenario, const Faults& faults, bool real_time = false);

    /// Each returns the new client's address.
    net::Endpoint add_daemon(const brain::Request& request);
    net::Endpoint add_watcher();
    /// From now on, nothing goes to or comes from this client.
    void cut_off(const net::Endpoint& address, bool cut = true) {
        clients_.at(address).cut_off = cut;
    }

    /// Lets time pass until `done`, or `seconds` at most. Returns whether it came to be.
    bool wait(double seconds, const std::function<bool()>& done = [] { return false; });
    /// One tick. In lockstep, false if the daemons have not answered within `patience_s`.
    bool tick(double patience_s = 60);
    void run_to(Tick end);

    /// Sends the server a datagram from `from`, and returns what it answered at once.
    std::vector<Bytes> inject(const net::Endpoint& from, ByteView datagram);

    World world;
    Server server;
    double now_s = 0;
    std::vector<Input> inputs;  ///< as a recording would have them
    std::size_t largest_datagram = 0;
    /// Sees every datagram that the server is about to be given.
    std::function<void(Bytes&)> tamper;

    struct Client {
        std::unique_ptr<brain::Daemon> daemon;
        std::unique_ptr<Watcher> watcher;
        double wake_s = 0;
        bool cut_off = false;
    };
    Client& client(const net::Endpoint& address) { return clients_.at(address); }

  private:
    struct Packet {
        net::Endpoint client;
        bool to_server;
        Bytes bytes;
    };

    void post(const net::Endpoint& client, bool to_server, ByteView datagram);
    void deliver(Packet& packet);
    net::Endpoint next_address();

    Faults faults_;
    bool real_time_;
    std::map<net::Endpoint, Client> clients_;
    std::multimap<double, Packet> in_flight_;
    std::uint32_t posted_ = 0;
    std::vector<Bytes>* answers_ = nullptr;
};

}  // namespace skittish::test
