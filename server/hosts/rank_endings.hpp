#pragma once

#include "server/hosts/cluster.hpp"

namespace skittish::hosts {

/// Follows how the ranks of a split world end. If one fails, it has the others killed, since they
/// would wait for it for ever. Others may then fail in turn, so it works out which was the cause.
class RankEndings {
  public:
    explicit RankEndings(Cluster& cluster)
        : cluster_(&cluster), running_(cluster.members().size(), true) {}

    void note(std::size_t rank, const WorldEnded& ended);
    /// Its supervisor has died, or its host has gone.
    void note_lost(std::size_t rank);

    [[nodiscard]] bool all_ended() const { return std::ranges::count(running_, true) == 0; }
    /// Such as "rank 2, on birch, was killed by signal 9". Empty if no rank failed, or if only rank
    /// 0 did, with a message of its own.
    [[nodiscard]] const std::string& cause() const { return cause_; }

  private:
    /// From the least likely to be the first cause to the most.
    enum class Sign : std::uint8_t { none, status, lost, signal, sigkill };

    void fail(std::size_t rank, Sign sign, const std::string& how);

    Cluster* cluster_;
    std::vector<bool> running_;
    bool killing_ = false;
    Sign sign_ = Sign::none;
    std::string cause_;
};

}  // namespace skittish::hosts
