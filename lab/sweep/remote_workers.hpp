#pragma once

#include <deque>
#include <map>

#include "lab/sweep/workers.hpp"
#include "server/hosts/cluster.hpp"
#include "server/hosts/supervisor.hpp"

namespace skittish::lab {

/// Deals a sweep's runs to the hosts as they have room. A lost host's runs go to the others.
class RemoteWorkers : public Workers {
  public:
    /// `jobs` is for each host, and 0 means its slots.
    RemoteWorkers(const hosts::HostOptions& options, std::uint32_t jobs, double wait_s);

    [[nodiscard]] bool has_room() const override { return waiting_.empty() && least_busy_host(); }
    void start(std::uint64_t ticket, const Trial& trial) override;
    /// Throws if no host is left.
    std::vector<Done> collect() override;

  private:
    [[nodiscard]] std::optional<std::size_t> least_busy_host() const;
    void dispatch_waiting();

    hosts::Cluster cluster_;
    std::uint32_t jobs_;
    std::deque<hosts::StartTrial> waiting_;
    std::vector<std::map<std::uint64_t, hosts::StartTrial>> running_;  ///< by host, then ticket
};

/// The other end of RemoteWorkers: a supervisor that runs its trials with LocalWorkers.
int supervise_with_workers(const hosts::SupervisorOptions& options);

}  // namespace skittish::lab
