#pragma once

#include <deque>
#include <list>
#include <set>

#include "server/hosts/control_link.hpp"
#include "server/hosts/host_list.hpp"
#include "server/hosts/piped_process.hpp"

namespace skittish::hosts {

/// A supervisor prints this, and then its public key. mpirun or srun carries the line back, and the
/// launcher admits only the keys that came that way. So no secret passes through either program.
inline constexpr std::string_view introduction = "skittish supervisor ";

/// Starts a supervisor on each host, and keeps a link to each. The supervisors end when this object
/// or this process does.
class Cluster {
  public:
    struct Member {
        Host host;            ///< with its slots filled in
        std::string address;  ///< that it called from
        std::optional<ControlLink> link;
    };
    struct Event {
        std::size_t host_index;
        std::optional<ControlMessage> message;  ///< none if the host has just been lost
    };

    /// Returns once every supervisor has called. Throws if one has not within `wait_s`, which is
    /// also how long a host may later be silent. With `ranks`, there is a supervisor for each rank
    /// instead of each host, and they are all one job of MPI.
    Cluster(const HostOptions& options, double wait_s, std::uint32_t ranks = 0);
    Cluster(const Cluster&) = delete;
    Cluster& operator=(const Cluster&) = delete;
    Cluster(Cluster&&) = delete;
    Cluster& operator=(Cluster&&) = delete;
    ~Cluster();

    [[nodiscard]] const std::vector<Member>& members() const { return members_; }
    /// Whether the only host is this one, by a loopback name.
    [[nodiscard]] bool is_local() const { return local_; }

    /// From now on, what mpirun or srun prints is not passed on.
    void silence_starters() { silenced_ = true; }
    /// Does nothing if the host has been lost.
    void send(std::size_t host_index, const ControlMessage& message);
    /// Waits a moment. The hosts' logs go straight to ours.
    std::vector<Event> listen();

  private:
    struct Caller {
        ControlLink link;
        std::optional<Hello> hello;
    };

    using Words = std::vector<std::string>;

    [[nodiscard]] Words supervisor_words(const std::string& port, double wait_s) const;
    void start(const std::function<Words()>& command);
    void start_ranks(const HostOptions& options, std::uint32_t ranks, const Words& supervisor);
    /// Waits for the first `count` hosts.
    void await_supervisors(std::size_t count, TcpListener& listener, double wait_s);
    void check_starters();
    [[nodiscard]] std::string log_prefix(std::size_t host_index) const;
    /// Returns true once the caller has been admitted or has disconnected.
    bool handle_caller(Caller& caller);
    void wait_a_moment(std::vector<pollfd> watched) const;
    /// The names of the hosts from `first` up to `end` that are not connected.
    [[nodiscard]] std::string missing_hosts(std::size_t first, std::size_t end) const;

    Identity identity_;
    std::vector<Member> members_;
    bool local_ = false;
    bool of_ranks_ = false;
    bool silenced_ = false;
    std::set<std::string> introduced_;
    std::string program_;
    std::string starter_name_;
    std::deque<PipedProcess> starters_;  ///< an mpirun for each host, or one program for all
};

}  // namespace skittish::hosts
