#include "lab/sweep/workers.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

#include "common/os/cores.hpp"
#include "common/os/parallel.hpp"

namespace skittish::lab {
namespace {

/// The child's whole life. It leaves by _exit, so that nothing of the parent's is flushed or
/// closed.
[[noreturn]] void work_and_exit(const Trial& trial, int pipe, pid_t parent) noexcept {
    // A group of its own keeps Ctrl-C for the parent, which then stops in good order.
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // NOLINT(*-vararg)
    setpgid(0, 0);
    if (getppid() != parent || std::signal(SIGTERM, SIG_DFL) == SIG_ERR) _exit(1);
    const ThreadLimit one_thread(1);
    const Bytes bytes = encode(perform(trial));
    for (ByteView rest = bytes; !rest.empty();) {
        const ssize_t written = write(pipe, rest.data(), rest.size());
        if (written < 0 && errno != EINTR) _exit(1);
        if (written > 0) rest = rest.subspan(static_cast<std::size_t>(written));
    }
    _exit(0);
}

int status_at_end(pid_t pid) {
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

Finding finding_from(int status, ByteView said) {
    if (WIFSIGNALED(status)) {
        return {fmt::format("its process was ended by signal {} ({})", WTERMSIG(status),
                            sigdescr_np(WTERMSIG(status)))};
    }
    if (WEXITSTATUS(status) != 0)
        return {fmt::format("its process ended with status {}", WEXITSTATUS(status))};
    return decode_finding(said);
}

}  // namespace

LocalWorkers::LocalWorkers(std::uint32_t jobs) : jobs_(jobs == 0 ? usable_cores() : jobs) {}

LocalWorkers::~LocalWorkers() {
    for (const Worker& worker : running_) kill(worker.pid, SIGKILL);
    for (const Worker& worker : running_) status_at_end(worker.pid);
}

void LocalWorkers::start(std::uint64_t ticket, const Trial& trial) {
    const auto refuse = [] {
        throw std::system_error(errno, std::generic_category(),
                                "cannot start another run; try fewer --jobs");
    };
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) refuse();
    Descriptor reading(ends[0]);
    const Descriptor writing(ends[1]);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0) refuse();
    if (child == 0) work_and_exit(trial, writing.number(), parent);
    running_.push_back({ticket, child, std::move(reading)});
}

std::vector<Workers::Done> LocalWorkers::collect_or_wake(std::span<const pollfd> others) {
    constexpr int moment_ms = 100;
    std::vector<pollfd> watched;
    watched.reserve(running_.size() + others.size());
    for (const Worker& worker : running_) watched.push_back({worker.pipe.number(), POLLIN, 0});
    watched.insert(watched.end(), others.begin(), others.end());
    poll(watched.data(), watched.size(), moment_ms);

    std::vector<Done> done;
    for (std::size_t i = running_.size(); i-- > 0;) {
        if (watched[i].revents == 0) continue;
        std::array<std::byte, 65'536> block{};
        const ssize_t count = read(watched[i].fd, block.data(), block.size());
        if (count > 0)
            running_[i].said.insert(running_[i].said.end(), block.begin(), block.begin() + count);
        if (count != 0) continue;
        const Worker ended = std::move(running_[i]);
        running_.erase(running_.begin() + static_cast<std::ptrdiff_t>(i));
        done.push_back({ended.ticket, finding_from(status_at_end(ended.pid), ended.said)});
    }
    return done;
}

}  // namespace skittish::lab
