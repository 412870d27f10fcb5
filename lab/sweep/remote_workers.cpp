#include "lab/sweep/remote_workers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/os/log.hpp"

namespace skittish::lab {
namespace {

class LocalTrialRunner : public hosts::TrialRunner {
  public:
    [[nodiscard]] std::uint32_t jobs() const override { return workers_.jobs(); }

    void start(const hosts::StartTrial& trial) override {
        workers_.start(trial.ticket, decode_trial(bytes_of(trial.trial)));
    }

    std::vector<hosts::TrialDone> collect(std::span<const pollfd> others) override {
        std::vector<hosts::TrialDone> results;
        for (const auto& [ticket, result] : workers_.collect_or_wake(others))
            results.push_back({ticket, std::string(text_of(encode(result)))});
        return results;
    }

  private:
    LocalWorkers workers_{0};
};

}  // namespace

int supervise_with_workers(const hosts::SupervisorOptions& options) {
    LocalTrialRunner runner;
    return hosts::supervise(options, runner);
}

RemoteWorkers::RemoteWorkers(const hosts::HostOptions& options, std::uint32_t jobs, double wait_s)
    : cluster_(options, wait_s), jobs_(jobs), running_(cluster_.members().size()) {
    for (const hosts::Cluster::Member& member : cluster_.members())
        log::info(
            fmt::format("[{}] {} at once", member.host.name, jobs > 0 ? jobs : member.host.slots));
}

std::optional<std::size_t> RemoteWorkers::least_busy_host() const {
    std::optional<std::size_t> best;
    std::size_t most_room = 0;
    for (std::size_t host_index = 0; host_index < running_.size(); ++host_index) {
        const hosts::Cluster::Member& member = cluster_.members()[host_index];
        const std::size_t room =
            (jobs_ > 0 ? jobs_ : member.host.slots) - running_[host_index].size();
        if (member.link && room > most_room) {
            best = host_index;
            most_room = room;
        }
    }
    return best;
}

void RemoteWorkers::dispatch_waiting() {
    for (auto host_index = least_busy_host(); host_index && !waiting_.empty();
         host_index = least_busy_host()) {
        cluster_.send(*host_index, waiting_.front());
        running_[*host_index].emplace(waiting_.front().ticket, waiting_.front());
        waiting_.pop_front();
    }
}

void RemoteWorkers::start(std::uint64_t ticket, const Trial& trial) {
    waiting_.push_back({ticket, std::string(text_of(encode(trial)))});
    dispatch_waiting();
}

std::vector<Workers::Done> RemoteWorkers::collect() {
    if (std::ranges::none_of(cluster_.members(),
                             [](const auto& member) { return member.link.has_value(); }))
        throw std::runtime_error("every host has been lost; the same command carries on from here");
    std::vector<Done> done;
    for (const auto& [host_index, message] : cluster_.listen()) {
        if (!message) {
            log::warn(fmt::format("lost {}; its runs go to the others",
                                  cluster_.members()[host_index].host.name));
            for (const auto& [ticket, trial] : std::exchange(running_[host_index], {}))
                waiting_.push_back(trial);
        } else if (const auto* const found = std::get_if<hosts::TrialDone>(&*message);
                   found != nullptr && running_[host_index].erase(found->ticket) > 0) {
            done.push_back({found->ticket, decode_trial_result(bytes_of(found->result))});
        }
    }
    dispatch_waiting();
    return done;
}

}  // namespace skittish::lab
