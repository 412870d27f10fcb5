#include "server/hosts/piped_process.hpp"

#include <fcntl.h>

#include <csignal>
#include <cstdio>

#include "common/os/process.hpp"

namespace skittish::hosts {

PipedProcess::PipedProcess(const std::function<int()>& work, Reader out, Reader err)
    : streams_{{{std::move(out)}, {std::move(err)}}}, child_(start(work)) {}

ChildProcess PipedProcess::start(const std::function<int()>& work) {
    std::array<Descriptor, 2> writing;
    for (std::size_t i = 0; i < streams_.size(); ++i) {
        Pipe pipe = Pipe::open();
        fcntl(pipe.reading.number(), F_SETFL, O_NONBLOCK);  // NOLINT(*-vararg)
        streams_.at(i).pipe = std::move(pipe.reading);
        writing.at(i) = std::move(pipe.writing);
    }
    const Descriptor no_input(open("/dev/null", O_RDONLY | O_CLOEXEC));  // NOLINT(*-vararg)
    std::ignore = std::fflush(stdout);
    const auto in_child = [&] {
        // The child must be able to finish tidily when nobody is left to read its output.
        std::ignore = std::signal(SIGPIPE, SIG_IGN);
        for (Stream& stream : streams_) stream.pipe = Descriptor();
        return guarded_main(work);
    };
    return {in_child,
            {.group = ChildOptions::Group::own_session,
             .signal_if_orphaned = SIGTERM,
             .in = no_input.number(),
             .out = writing[0].number(),
             .err = writing[1].number()}};
}

PipedProcess::~PipedProcess() {
    constexpr double grace_s = 4;
    for (Stream& stream : streams_) stream.reader = [](const std::string& /*line*/) {};
    stop();
    if (!await(grace_s)) kill(-child_.pid(), SIGKILL);
}

void PipedProcess::Stream::read() {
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

void PipedProcess::watch(std::vector<pollfd>& watched) const {
    for (const Stream& stream : streams_) watched.push_back({stream.pipe.number(), POLLIN, 0});
}

std::optional<int> PipedProcess::check() {
    const std::optional<ExitStatus> status = child_.try_wait();
    for (Stream& stream : streams_) stream.read();
    return status ? std::optional(status->as_in_a_shell()) : std::nullopt;
}

std::optional<int> PipedProcess::await(double seconds) {
    for (const double deadline_s = wall_time_s() + seconds; !check() && wall_time_s() < deadline_s;)
        poll(nullptr, 0, 10);
    return check();
}

void PipedProcess::stop() const { child_.signal(SIGTERM); }

}  // namespace skittish::hosts
