#pragma once

#include <map>
#include <memory>

#include "brain/daemon/daemon.hpp"
#include "common/net/key.hpp"
#include "server/net/server.hpp"
#include "server/watch/watcher.hpp"
#include "tests/support/outside_client.hpp"

namespace skittish::test {

/// A world's server, its daemons and a viewer, on a virtual clock and a network with seeded faults.
class Network {
  public:
    struct Faults {
        float loss = 0;
        float duplication = 0;
        double most_delay_s = 0.0001;
        std::uint64_t seed = 0;
        bool keyed = false;  ///< every datagram is signed and checked
    };

    static constexpr std::uint64_t first_run = 77;
    static std::uint64_t nonce_of(const net::Endpoint& client) { return 1000ULL * client.port; }

    Network(std::shared_ptr<const Model> scenario, const Faults& faults, bool real_time = false);

    /// Each returns the new client's address.
    net::Endpoint add_daemon(const brain::Request& request);
    net::Endpoint add_watcher();
    net::Endpoint add_outside_client(const OutsideClient::Design& design);
    /// As if it were killed.
    void remove(const net::Endpoint& address) { clients_.erase(address); }
    /// Kills the world, and starts `resumed` at its address after `down_s`.
    void restart_world(const World& resumed, double down_s, bool controllable = true);
    void after(double seconds, std::function<void()> deed) {
        agenda_.emplace(now_s + seconds, std::move(deed));
    }
    /// From now on, nothing goes to or comes from this client.
    void cut_off(const net::Endpoint& address, bool cut = true) {
        client(address).deaf_until_s = client(address).mute_until_s = cut ? 1e18 : 0;
    }

    /// Lets time pass until `done`, or `seconds` at most. Returns whether it came to be.
    bool wait(double seconds, const std::function<bool()>& done = [] { return false; });
    /// One tick. In lockstep, false if the daemons have not answered within `patience_s`, and the
    /// next call waits on.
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
        std::unique_ptr<OutsideClient> outside_client;
        double wake_s = 0;
        double deaf_until_s = 0;
        double mute_until_s = 0;

        void receive(ByteView datagram, double time_s) const;
        [[nodiscard]] double advance(double time_s) const;
    };
    Client& client(const net::Endpoint& address) { return clients_.at(address); }

    struct Packet {
        net::Endpoint client;
        bool to_server;
        Bytes bytes;
    };
    /// Sees every datagram that is sent, and may change it.
    std::function<void(Packet&)> eavesdrop;

  private:
    net::Send sender(const net::Endpoint& client);
    SendTo servers_sender();
    void post(const net::Endpoint& client, bool to_server, ByteView datagram);
    void deliver(Packet& packet);
    net::Endpoint next_address();

    Faults faults_;
    bool real_time_;
    std::optional<net::Key> key_;
    std::uint64_t run_ = first_run;
    bool world_is_down_ = false;
    bool sensed_ = false;
    std::uint16_t last_port_ = 999;
    std::multimap<double, std::function<void()>> agenda_;
    std::map<net::Endpoint, Client> clients_;
    std::multimap<double, Packet> in_flight_;
    std::uint32_t posted_ = 0;
    std::vector<Bytes>* answers_ = nullptr;
};

}  // namespace skittish::test
