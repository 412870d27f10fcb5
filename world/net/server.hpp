#pragma once

#include "world/net/audience.hpp"
#include "world/net/exchange.hpp"

namespace skittish {

/// The world's side of the protocol. It takes datagrams and the time, and owns neither socket nor
/// clock.
class Server {
  public:
    struct Options {
        std::uint64_t run = 0;
        bool takes_daemons = true;
        bool real_time = false;
        bool controllable = true;
    };

    Server(World& world, const Options& options, const SendTo& send);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    Server(Server&&) = delete;
    Server& operator=(Server&&) = delete;
    ~Server() = default;

    void receive(ByteView datagram, const net::Endpoint& from, double now_s);
    /// Sends what is due, and gives up on silent clients. Returns when to call again.
    double advance(double now_s);

    /// Starts asking the daemons for this tick's intents. Call after World::sense.
    void begin_thinking(double now_s);
    /// Ends it. Returns what a recording must keep of this tick, which the world has been given.
    std::vector<Input> finish_thinking();
    /// Tells every client that the run is complete.
    void say_goodbye();

    Roster& roster() { return roster_; }
    Exchange& exchange() { return exchange_; }
    Audience& audience() { return audience_; }
    [[nodiscard]] const Audience& audience() const { return audience_; }
    /// Datagrams that were not ours, not whole or not possible.
    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }

  private:
    bool dispatch(const net::Message& message, const net::Endpoint& from, double now_s);
    bool greet(const net::Hello& hello, const net::Endpoint& from, double now_s);
    [[nodiscard]] std::string objection_to(const net::Hello& hello) const;
    bool hear_daemon(DaemonLink& link, const net::Message& message, double now_s);
    bool hear_viewer(Audience::Viewer& viewer, const net::Message& message, double now_s);
    void take_upload(DaemonLink& link, double now_s);
    void drop_silent(double now_s);
    void dismiss(const DaemonLink& link, net::Refusal::Reason reason, std::string_view text);
    void refuse(const net::Endpoint& to, const net::Header& header, const net::Refusal& refusal);
    [[nodiscard]] net::Send sender(const Peer& peer) const;
    std::shared_ptr<const Bytes> briefing_for(net::Role role);

    World* world_;
    Options options_;
    SendTo send_;
    Roster roster_;
    Exchange exchange_;
    Audience audience_;
    std::uint32_t last_epoch_ = 0;
    std::shared_ptr<const Bytes> brains_;
    std::uint32_t brains_revision_;
    std::shared_ptr<const Bytes> recipe_;
    double next_round_s_ = 0;
    std::uint64_t dropped_ = 0;
};

}  // namespace skittish
