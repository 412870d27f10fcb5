#pragma once

#include <poll.h>

#include <span>

#include "server/hosts/control_messages.hpp"

namespace skittish::hosts {

struct SupervisorOptions {
    std::string launcher;
    std::string name;
    std::vector<std::string> addresses;
    std::string port;
    std::uint32_t host_index = 0;
    double wait_s = 60;
};

/// Runs a sweep's trials on this host. A supervisor passes trials and results on without reading
/// them.
class TrialRunner {
  public:
    TrialRunner() = default;
    TrialRunner(const TrialRunner&) = delete;
    TrialRunner& operator=(const TrialRunner&) = delete;
    TrialRunner(TrialRunner&&) = delete;
    TrialRunner& operator=(TrialRunner&&) = delete;
    virtual ~TrialRunner() = default;

    /// How many trials this host can run at once.
    [[nodiscard]] virtual std::uint32_t jobs() const = 0;
    virtual void start(const StartTrial& trial) = 0;
    /// Waits a moment, or until one of `others` is ready, and returns the results that have come.
    virtual std::vector<TrialDone> collect(std::span<const pollfd> others) = 0;
};

/// Connects to the launcher and does what it asks until it disconnects. Returns the exit status.
int supervise(const SupervisorOptions& command, TrialRunner& workers);

}  // namespace skittish::hosts
