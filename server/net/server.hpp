#pragma once

#include <numeric>

#include "server/net/exchange.hpp"
#include "server/net/pending_clients.hpp"
#include "server/net/viewer_sessions.hpp"

namespace skittish {

/// The world's side of the protocol. It takes datagrams and the time, and owns neither socket nor
/// clock. server.cpp lets clients in, and server_brains.cpp looks after those that are brains.
class Server {
  public:
    struct Options {
        std::uint64_t run = 0;
        bool takes_daemons = true;  ///< if not, the world itself thinks for built-in brains
        bool real_time = false;
        bool controllable = true;  ///< if not, no client may intervene, seize or change a brain
    };

    Server(World& world, const Options& options, const SendTo& send);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    Server(Server&&) = delete;
    Server& operator=(Server&&) = delete;
    ~Server() = default;

    void receive(ByteView datagram, const net::Endpoint& from, double now_s);
    /// Counts a datagram that was dropped.
    void drop(Drop reason, const net::Endpoint& from);
    /// Sends what is due, and gives up on silent clients. Returns when to call again.
    double advance(double now_s);

    /// Starts asking the daemons for this tick's intents. Call after World::sense.
    void begin_thinking(double now_s);
    /// Ends the tick's exchange. Returns the inputs that the world was given, which a recording
    /// must keep.
    std::vector<Input> finish_thinking();
    /// Tells every client that the run is complete.
    void say_goodbye();
    /// Frees the animals of a daemon that is known to have died, without waiting for its silence.
    void forget_process(std::uint32_t process);

    BrainAssignments& assignments() { return assignments_; }
    Exchange& exchange() { return exchange_; }
    ViewerSessions& viewer_sessions() { return viewer_sessions_; }
    [[nodiscard]] const ViewerSessions& viewer_sessions() const { return viewer_sessions_; }
    [[nodiscard]] const PendingClients& lobby() const { return pending_; }
    /// What an outside brain said as it failed, once one has.
    [[nodiscard]] const std::string& failure() const { return failure_; }
    [[nodiscard]] Report report(double now_s);

    [[nodiscard]] std::uint64_t dropped(Drop reason) const { return dropped_.at(index(reason)); }
    /// The number of datagrams that were foreign, malformed or impossible. Stale ones are not
    /// counted, because any resend causes some.
    [[nodiscard]] std::uint64_t dropped() const {
        return std::accumulate(dropped_.begin(), dropped_.end(), std::uint64_t{0}) -
               dropped(Drop::stale);
    }

  private:
    DropReason dispatch(const net::Message& message, const net::Endpoint& from, double now_s);
    DropReason greet(const net::Hello& hello, const net::Endpoint& from, double now_s);
    [[nodiscard]] std::string reason_to_refuse(const net::Hello& hello) const;
    bool has_room_for(const net::Hello& hello);
    std::shared_ptr<const Bytes> briefing_for(net::Role role, double now_s);
    Peer* find_peer(std::uint32_t epoch);
    bool admit(Peer& peer, double now_s);
    DropReason hear_monitor(Peer& peer, const net::Message& message);
    DropReason hear_viewer(ViewerSessions::Viewer& viewer, const net::Message& message,
                           double now_s);
    void refuse(const net::Endpoint& to, const net::Header& header, const net::Refusal& refusal);
    void tell(Peer& peer, ByteView datagram) { send_(peer.address, peer.serials.stamp(datagram)); }
    net::Send sender(Peer& peer);
    void keep_time(double now_s);

    DropReason hear_daemon(DaemonLink& link, const net::Message& message, double now_s);
    void take_upload(DaemonLink& link, double now_s);
    void take_brain(DaemonLink& link, ByteView xml);
    void take_declaration(DaemonLink& link, ByteView declaration);
    void take_failure(DaemonLink& link, const net::Failure& failure);
    void replace_silent(double now_s);
    void hand_on(double now_s);
    void dismiss(const DaemonLink& link, net::Refusal::Reason reason, std::string_view text);

    World* world_;
    Options options_;
    SendTo send_;
    PendingClients pending_;
    BrainAssignments assignments_;
    Exchange exchange_;
    ViewerSessions viewer_sessions_;
    std::uint32_t last_epoch_ = 0;
    std::map<net::Role, std::shared_ptr<const Bytes>> briefings_;
    std::uint32_t brains_revision_;
    std::array<std::uint64_t, drop_names.size()> dropped_{};
    std::string failure_;

    bool begun_;  ///< whether this run has got as far as a tick
    double next_round_s_ = 0;
    double attentive_since_s_ = 0;  ///< silence before this may have been the world's own
    std::optional<double> short_handed_since_s_;
    double reported_s_ = 0;
    /// Two earlier pairs of time and tick, at most two seconds and one second old, for the tick
    /// rate.
    std::array<std::pair<double, Tick>, 2> milestones_{};
};

}  // namespace skittish
