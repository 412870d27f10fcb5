#include "lab/sweep/remote_workers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/os/log.hpp"

namespace skittish::lab {
namespace {

class LocalTrialRunner : public hosts::TrialRunner {
  public:
    [[nodiscard]] std::uint32_t jobs() const override { return workers_.jobs(); }

    void start(const hosts::Try& trial) override {
        workers_.start(trial.ticket, decode_trial(bytes_of(trial.trial)));
    }

    std::vector<hosts::Found> collect(std::span<const pollfd> others) override {
        std::vector<hosts::Found> results;
        for (const auto& [ticket, finding] : workers_.collect_or_wake(others))
            results.push_back({ticket, std::string(text_of(encode(finding)))});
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

std::optional<std::size_t> RemoteWorkers::roomiest() const {
    std::optional<std::size_t> best;
    std::size_t most_room = 0;
    for (std::size_t place = 0; place < running_.size(); ++place) {
        const hosts::Cluster::Member& member = cluster_.members()[place];
        const std::size_t room = (jobs_ > 0 ? jobs_ : member.host.slots) - running_[place].size();
        if (member.line && room > most_room) {
            best = place;
            most_room = room;
        }
    }
    return best;
}

void RemoteWorkers::deal() {
    for (auto place = roomiest(); place && !waiting_.empty(); place = roomiest()) {
        cluster_.send(*place, waiting_.front());
        running_[*place].emplace(waiting_.front().ticket, waiting_.front());
        waiting_.pop_front();
    }
}

void RemoteWorkers::start(std::uint64_t ticket, const Trial& trial) {
    waiting_.push_back({ticket, std::string(text_of(encode(trial)))});
    deal();
}

std::vector<Workers::Done> RemoteWorkers::collect() {
    if (std::ranges::none_of(cluster_.members(),
                             [](const auto& member) { return member.line.has_value(); }))
        throw std::runtime_error("every host has been lost; the same command carries on from here");
    std::vector<Done> done;
    for (const auto& [place, note] : cluster_.listen()) {
        if (!note) {
            log::warn(fmt::format("lost {}; its runs go to the others",
                                  cluster_.members()[place].host.name));
            for (const auto& [ticket, trial] : std::exchange(running_[place], {}))
                waiting_.push_back(trial);
        } else if (const auto* const found = std::get_if<hosts::Found>(&*note);
                   found != nullptr && running_[place].erase(found->ticket) > 0) {
            done.push_back({found->ticket, decode_finding(bytes_of(found->finding))});
        }
    }
    deal();
    return done;
}

}  // namespace skittish::lab
