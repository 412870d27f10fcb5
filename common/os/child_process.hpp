#pragma once

#include <sys/types.h>

#include <csignal>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "common/os/descriptor.hpp"

/// The one way to start another process. It never goes through a shell.
namespace skittish {

/// Words as exec takes them.
class ArgumentList {
  public:
    explicit ArgumentList(std::vector<std::string> words);
    ArgumentList(const ArgumentList&) = delete;
    ArgumentList& operator=(const ArgumentList&) = delete;
    ArgumentList(ArgumentList&&) = delete;
    ArgumentList& operator=(ArgumentList&&) = delete;
    ~ArgumentList() = default;

    [[nodiscard]] const char* program() const { return pointers_.front(); }
    [[nodiscard]] char* const* data() const { return pointers_.data(); }

  private:
    std::vector<std::string> words_;
    std::vector<char*> pointers_;
};

/// Both ends are closed by exec.
struct Pipe {
    Descriptor reading;
    Descriptor writing;

    /// Throws std::system_error.
    static Pipe open();
};

struct ExitStatus {
    int code = 0;    ///< what the process returned, if no signal ended it
    int signal = 0;  ///< the signal that ended it, or 0

    [[nodiscard]] bool succeeded() const { return code == 0 && signal == 0; }
    /// The code, or 128 plus the signal.
    [[nodiscard]] int as_in_a_shell() const { return signal == 0 ? code : 128 + signal; }
    /// Such as "was killed by signal 9" or "ended with status 1".
    [[nodiscard]] std::string describe() const;
};

struct ChildOptions {
    /// A child in a group or a session of its own does not get the terminal's Ctrl-C.
    enum class Group : std::uint8_t { parents, own_group, own_session };

    Group group = Group::parents;
    /// The kernel sends the child this signal when its parent dies. 0 sends none.
    int signal_if_orphaned = SIGKILL;
    /// The descriptors that become its standard streams. A negative one leaves the parent's.
    int in = -1;
    int out = -1;
    int err = -1;
};

/// A child process, which is killed if it outlives this object. The constructors throw
/// std::system_error if it cannot be started.
class ChildProcess {
  public:
    /// Forks, and the child exits with what `work` returns. It runs no destructors and flushes no
    /// buffers. If this process has other threads, `work` may do no more than a signal handler may.
    ChildProcess(const std::function<int()>& work, const ChildOptions& options);
    /// Runs a program. A name without a slash is looked for on the PATH.
    ChildProcess(std::vector<std::string> words, const ChildOptions& options);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ChildProcess(ChildProcess&& other) noexcept;
    ChildProcess& operator=(ChildProcess&& other) noexcept;
    ~ChildProcess();

    [[nodiscard]] pid_t pid() const { return pid_; }
    /// Does nothing once the child is known to have ended, since its id may have been reused.
    void signal(int number) const;
    /// Returns at once, with nothing if the child is still running.
    std::optional<ExitStatus> try_wait();
    ExitStatus wait();

  private:
    void start(const std::function<int()>& work, const ChildOptions& options);
    void collect_status(int flags);

    pid_t pid_ = 0;
    std::optional<ExitStatus> status_;
};

/// Whether any child of this process has ended and has not been waited for. This is one system
/// call, however many children there are.
bool any_child_has_ended();

/// Makes this process another program. Throws std::system_error if it cannot.
[[noreturn]] void replace_process(std::vector<std::string> words);

/// Whether starting a program failed because there is no such program.
bool is_missing_program(const std::system_error& error);

}  // namespace skittish
