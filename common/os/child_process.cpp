#include "common/os/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>

#include "common/os/process.hpp"

namespace skittish {
namespace {

[[noreturn]] void cannot_start(int error, const std::string& what) {
    throw std::system_error(error, std::generic_category(), "cannot start " + what);
}

[[noreturn]] void run_as_child(const std::function<int()>& work, const ChildOptions& options,
                               pid_t parent) noexcept {
    if (options.signal_if_orphaned != 0) {
        prctl(PR_SET_PDEATHSIG, options.signal_if_orphaned);  // NOLINT(*-vararg)
        // The parent may have died before the kernel was asked to tell.
        if (getppid() != parent) _exit(exit_failed);
    }
    if (options.group == ChildOptions::Group::own_group) setpgid(0, 0);
    if (options.group == ChildOptions::Group::own_session) setsid();
    for (const auto& [from, to] : {std::pair(options.in, STDIN_FILENO),
                                   {options.out, STDOUT_FILENO},
                                   {options.err, STDERR_FILENO}}) {
        if (from < 0) continue;
        dup2(from, to);
        // dup2 leaves the close-on-exec flag set if the two descriptors are the same.
        fcntl(to, F_SETFD, 0);  // NOLINT(*-vararg)
    }
    _exit(work());
}

}  // namespace

ArgumentList::ArgumentList(std::vector<std::string> words) : words_(std::move(words)) {
    pointers_.reserve(words_.size() + 1);
    for (std::string& word : words_) pointers_.push_back(word.data());
    pointers_.push_back(nullptr);
}

Pipe Pipe::open() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) cannot_start(errno, "another process");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::string ExitStatus::describe() const {
    return signal != 0 ? fmt::format("was killed by signal {}", signal)
                       : fmt::format("ended with status {}", code);
}

ChildProcess::ChildProcess(const std::function<int()>& work, const ChildOptions& options) {
    start(work, options);
}

ChildProcess::ChildProcess(std::vector<std::string> words, const ChildOptions& options) {
    const ArgumentList arguments(std::move(words));
    // A successful exec closes this pipe, and after a failed one the child writes errno to it.
    Pipe failure = Pipe::open();
    start(
        [&] {
            execvp(arguments.program(), arguments.data());
            const int cause = errno;
            std::ignore = write(failure.writing.number(), &cause, sizeof cause);
            return exit_failed;
        },
        options);
    failure.writing = Descriptor();
    int error = 0;
    while (read(failure.reading.number(), &error, sizeof error) < 0 && errno == EINTR) continue;
    if (error == 0) return;
    wait();
    cannot_start(error, arguments.program());
}

ChildProcess::ChildProcess(ChildProcess&& other) noexcept
    : pid_(std::exchange(other.pid_, 0)), status_(other.status_) {}

ChildProcess& ChildProcess::operator=(ChildProcess&& other) noexcept {
    std::swap(pid_, other.pid_);
    std::swap(status_, other.status_);
    return *this;
}

ChildProcess::~ChildProcess() {
    signal(SIGKILL);
    collect_status(0);
}

void ChildProcess::start(const std::function<int()>& work, const ChildOptions& options) {
    // A process can inherit SIGCHLD as ignored, and the kernel would then discard exit statuses.
    std::ignore = std::signal(SIGCHLD, SIG_DFL);
    const pid_t parent = getpid();
    pid_ = fork();
    if (pid_ < 0) cannot_start(errno, "another process");
    if (pid_ == 0) run_as_child(work, options, parent);
}

void ChildProcess::signal(int number) const {
    if (pid_ > 0 && !status_) kill(pid_, number);
}

void ChildProcess::collect_status(int flags) {
    while (pid_ > 0 && !status_) {
        int raw = 0;
        const pid_t ended = waitpid(pid_, &raw, flags);
        if (ended == 0) return;
        if (ended == pid_) {
            status_ = WIFSIGNALED(raw) ? ExitStatus{.signal = WTERMSIG(raw)}
                                       : ExitStatus{.code = WEXITSTATUS(raw)};
        } else if (errno != EINTR) {
            status_ = ExitStatus{.code = exit_failed};
        }
    }
}

std::optional<ExitStatus> ChildProcess::try_wait() {
    collect_status(WNOHANG);
    return status_;
}

ExitStatus ChildProcess::wait() {
    collect_status(0);
    return status_.value_or(ExitStatus{.code = exit_failed});
}

bool any_child_has_ended() {
    siginfo_t child{};
    return waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0 && child.si_pid != 0;
}

void replace_process(std::vector<std::string> words) {
    const ArgumentList arguments(std::move(words));
    execvp(arguments.program(), arguments.data());
    const int error = errno;
    cannot_start(error, arguments.program());
}

bool is_missing_program(const std::system_error& error) {
    return error.code() == std::errc::no_such_file_or_directory;
}

}  // namespace skittish
