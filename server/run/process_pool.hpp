#pragma once

#include "common/os/child_process.hpp"

namespace skittish {

/// Programs that never outlive this process, even if it is killed. Ctrl-C does not reach them, so
/// this process can stop in good order.
class ProcessPool {
  public:
    struct Exit {
        pid_t pid;
        ExitStatus status;
    };

    ProcessPool() = default;
    ProcessPool(const ProcessPool&) = delete;
    ProcessPool& operator=(const ProcessPool&) = delete;
    ProcessPool(ProcessPool&&) = delete;
    ProcessPool& operator=(ProcessPool&&) = delete;
    ~ProcessPool();

    /// Starts one of the programs that are installed beside this one.
    pid_t start(const std::string& program, std::vector<std::string> arguments);
    /// Returns a process that has ended since the last call, if any has.
    std::optional<Exit> reap();

  private:
    std::vector<ChildProcess> running_;
};

}  // namespace skittish
