#pragma once

#include <deque>
#include <map>

#include "cli/hosts/cluster.hpp"
#include "lab/sweep/workers.hpp"

namespace skittish::cli::hosts {

/// Deals a sweep's runs to the hosts as they have room. A lost host's runs go to the others.
class RemoteWorkers : public lab::Workers {
  public:
    /// `jobs` is for each host, and 0 means its slots.
    RemoteWorkers(const HostOptions& options, std::uint32_t jobs, double wait_s);

    [[nodiscard]] bool has_room() const override { return waiting_.empty() && roomiest(); }
    void start(std::uint64_t ticket, const lab::Trial& trial) override;
    /// Throws if no host is left.
    std::vector<Done> collect() override;

  private:
    [[nodiscard]] std::optional<std::size_t> roomiest() const;
    void deal();

    Cluster cluster_;
    std::uint32_t jobs_;
    std::deque<Try> waiting_;
    std::vector<std::map<std::uint64_t, Try>> running_;  ///< by host, then ticket
};

}  // namespace skittish::cli::hosts
