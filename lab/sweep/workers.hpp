#pragma once

#include <poll.h>

#include "common/os/child_process.hpp"
#include "lab/sweep/trial.hpp"

namespace skittish::lab {

/// Where the runs of a sweep happen: on this host, or on many.
class Workers {
  public:
    struct Done {
        std::uint64_t ticket;
        TrialResult result;
    };

    Workers() = default;
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    Workers(Workers&&) = delete;
    Workers& operator=(Workers&&) = delete;
    virtual ~Workers() = default;

    [[nodiscard]] virtual bool has_room() const = 0;
    virtual void start(std::uint64_t ticket, const Trial& trial) = 0;
    /// Waits a moment, and returns the runs that have ended.
    virtual std::vector<Done> collect() = 0;
};

/// Forks a process for each run, so that a crash costs one row and memory cannot build up. None
/// outlives this object, or this process, which must have a single thread.
class LocalWorkers : public Workers {
  public:
    /// 0 means one job for each of `usable_cores()`.
    explicit LocalWorkers(std::uint32_t jobs);

    [[nodiscard]] std::uint32_t jobs() const { return jobs_; }
    [[nodiscard]] bool has_room() const override { return running_.size() < jobs_; }
    void start(std::uint64_t ticket, const Trial& trial) override;
    std::vector<Done> collect() override { return collect_or_wake({}); }
    /// Returns early if one of these is ready.
    std::vector<Done> collect_or_wake(std::span<const pollfd> others);

  private:
    struct Worker {
        std::uint64_t ticket;
        ChildProcess process;
        Descriptor pipe;
        Bytes said;
    };

    std::uint32_t jobs_;
    std::vector<Worker> running_;
};

}  // namespace skittish::lab
