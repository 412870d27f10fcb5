#include "server/hosts/rank_endings.hpp"

#include <fmt/core.h>

#include <csignal>
#include <utility>

#include "common/os/process.hpp"

namespace skittish::hosts {

void RankEndings::note(std::size_t rank, const WorldEnded& ended) {
    running_[rank] = false;
    if (ended.status == 0 || ended.was_told) return;
    if (ended.signal == SIGALRM) {
        fail(rank, Sign::signal,
             "could not reach the other ranks within --wait (MPI needs TCP between every two "
             "hosts)");
    } else if (ended.signal != 0) {
        fail(rank, ended.signal == SIGKILL ? Sign::sigkill : Sign::signal,
             fmt::format("was killed by signal {}", ended.signal));
    } else if (ended.status > exit_bad_input) {
        // Such a status is not ours. Open MPI gives one, with no word, when mpirun has died.
        fail(rank, Sign::status, fmt::format("ended with status {}", ended.status));
    } else {
        fail(rank, rank == 0 ? Sign::none : Sign::status, "failed");
    }
}

void RankEndings::note_lost(std::size_t rank) {
    if (!running_[rank]) return;
    running_[rank] = false;
    fail(rank, Sign::lost, "was lost");
}

void RankEndings::fail(std::size_t rank, Sign sign, const std::string& how) {
    if (sign > sign_) {
        sign_ = sign;
        cause_ = fmt::format("rank {}, on {}, {}", rank, cluster_->members()[rank].host.name, how);
    }
    if (std::exchange(killing_, true)) return;
    // mpirun would only add that its job has failed.
    cluster_->silence_starters();
    for (std::size_t other = 0; other < running_.size(); ++other)
        cluster_->send(other, KillWorld{});
}

}  // namespace skittish::hosts
