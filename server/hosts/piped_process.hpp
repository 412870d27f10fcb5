#pragma once

#include <poll.h>
#include <sys/types.h>

#include <array>
#include <functional>
#include <optional>

#include "common/os/child_process.hpp"

namespace skittish::hosts {

/// A forked process whose output is read line by line. It has a session of its own, so Ctrl-C does
/// not reach it, and it is sent SIGTERM if this process dies.
class PipedProcess {
  public:
    using Reader = std::function<void(const std::string&)>;

    /// `work` returns the exit status, as a command does.
    PipedProcess(const std::function<int()>& work, Reader out, Reader err);
    PipedProcess(const PipedProcess&) = delete;
    PipedProcess& operator=(const PipedProcess&) = delete;
    PipedProcess(PipedProcess&&) = delete;
    PipedProcess& operator=(PipedProcess&&) = delete;
    /// Asks it to stop, and kills it if it does not.
    ~PipedProcess();

    void watch(std::vector<pollfd>& watched) const;
    /// Passes on the lines that have come. Once it has ended, gives its exit status, or 128 plus
    /// the signal that ended it.
    std::optional<int> check();
    /// Calls `check` until the process ends, or for this long.
    std::optional<int> await(double seconds);
    /// The signal that ended it, or 0. Open MPI's exit statuses can exceed 128 with no signal.
    int fatal_signal() { return child_.try_wait().value_or(ExitStatus{}).signal; }
    void stop() const;
    void kill_now() const { child_.signal(SIGKILL); }

  private:
    struct Stream {
        Reader reader;
        Descriptor pipe;
        std::string partial;

        void read();
    };

    ChildProcess start(const std::function<int()>& work);

    std::array<Stream, 2> streams_;
    ChildProcess child_;
};

}  // namespace skittish::hosts
