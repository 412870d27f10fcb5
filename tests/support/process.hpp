#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/os/child_process.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {

struct Outcome {
    int status;  ///< 128 + the signal, if one ended it
    std::string out;
    std::string err;
};

/// A real program, running beside the test. It is killed if it outlives this object.
class Process {
  public:
    /// The first word is looked for beside the test program, then on the PATH. `environment` holds
    /// "NAME=value" to set, or "NAME" to unset.
    explicit Process(std::vector<std::string> words,
                     const std::vector<std::string>& environment = {});

    [[nodiscard]] pid_t pid() const { return child_.pid(); }
    void signal(int number) const { child_.signal(number); }
    bool running() { return !child_.try_wait(); }
    /// Throws if it has not ended in time.
    Outcome finish(double timeout_s = 120);

    [[nodiscard]] std::string out() const { return read_file(streams_.path("out")); }
    [[nodiscard]] std::string err() const { return read_file(streams_.path("err")); }
    /// Waits for `text` on standard error, and returns the rest of its line.
    [[nodiscard]] std::string await(const std::string& text, double timeout_s = 60) const;
    /// A world's HOST:PORT.
    [[nodiscard]] std::string address() const { return await("listening on "); }

  private:
    Scratch streams_;
    ChildProcess child_;
};

/// Runs `skittish` with these arguments to its end.
Outcome skittish(std::vector<std::string> arguments,
                 const std::vector<std::string>& environment = {});

/// Whether `condition` came to hold in time.
bool eventually(const std::function<bool()>& condition, double timeout_s = 60);

}  // namespace skittish::test
