#include "server/hosts/job.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "common/os/process.hpp"

namespace skittish::hosts {
namespace {

[[noreturn]] void cannot_fork() {
    throw std::system_error(errno, std::generic_category(), "cannot start another process");
}

}  // namespace

Job::Job(const std::function<int()>& work, Reader out, Reader err)
    : streams_{{{std::move(out)}, {std::move(err)}}} {
    std::array<Descriptor, 2> writing;
    for (std::size_t i = 0; i < streams_.size(); ++i) {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) cannot_fork();
        streams_.at(i).pipe = Descriptor(ends[0]);
        writing.at(i) = Descriptor(ends[1]);
        fcntl(ends[0], F_SETFL, O_NONBLOCK);  // NOLINT(*-vararg)
    }
    const pid_t parent = getpid();
    std::ignore = std::fflush(stdout);
    pid_ = fork();
    if (pid_ < 0) cannot_fork();
    if (pid_ > 0) return;

    prctl(PR_SET_PDEATHSIG, SIGTERM);  // NOLINT(*-vararg)
    setsid();
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);  // NOLINT(*-vararg)
    dup2(writing[0].number(), STDOUT_FILENO);
    dup2(writing[1].number(), STDERR_FILENO);
    // It must be able to finish tidily when nobody is left to read what it says.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    for (Stream& stream : streams_) stream.pipe = Descriptor();
    _exit(getppid() == parent ? guarded_main(work) : exit_failed);
}

Job::~Job() {
    constexpr double grace_s = 4;
    for (Stream& stream : streams_) stream.reader = [](const std::string& /*line*/) {};
    stop();
    if (await(grace_s)) return;
    kill(-pid_, SIGKILL);
    await(grace_s);
}

void Job::Stream::read() {
    std::array<char, 4'096> block{};
    while (pipe.number() >= 0) {
        const ssize_t count = ::read(pipe.number(), block.data(), block.size());
        if (count < 0) return;
        if (count == 0) pipe = Descriptor();
        partial.append(block.data(), static_cast<std::size_t>(count));
        for (auto end = partial.find('\n'); end != std::string::npos; end = partial.find('\n')) {
            reader(partial.substr(0, end));
            partial.erase(0, end + 1);
        }
    }
    if (!partial.empty()) reader(std::exchange(partial, ""));
}

void Job::watch(std::vector<pollfd>& watched) const {
    for (const Stream& stream : streams_) watched.push_back({stream.pipe.number(), POLLIN, 0});
}

std::optional<int> Job::tend() {
    int raw = 0;
    if (!status_ && waitpid(pid_, &raw, WNOHANG) == pid_)
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    for (Stream& stream : streams_) stream.read();
    return status_;
}

std::optional<int> Job::await(double seconds) {
    for (const double deadline_s = wall_time_s() + seconds; !tend() && wall_time_s() < deadline_s;)
        poll(nullptr, 0, 10);
    return status_;
}

void Job::stop() const {
    if (!status_) kill(pid_, SIGTERM);
}

}  // namespace skittish::hosts
