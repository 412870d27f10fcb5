#include "viewer/output/ffmpeg.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <utility>

#include "common/os/tool.hpp"

namespace skittish::viewer {

Ffmpeg::Ffmpeg(std::vector<std::string> arguments) : pipe_(nullptr, std::fclose) {
    // Without -xerror, ffmpeg can report a full disk and still exit with 0.
    arguments.insert(arguments.begin(), {"ffmpeg", "-loglevel", "error", "-xerror", "-y"});
    const ArgumentList words(std::move(arguments));
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) == 0) pipe_.reset(fdopen(ends[1], "w"));
    // If ffmpeg ends early, writing to it should be an error to report, not a fatal signal.
    if (!pipe_ || std::signal(SIGPIPE, SIG_IGN) == SIG_ERR)
        throw std::system_error(errno, std::generic_category(), "cannot make a pipe for ffmpeg");

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    // A process group of its own keeps Ctrl-C from it, so that what there is can be finished.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error =
        posix_spawnp(&process_, words.program(), &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error == ENOENT) {
        throw std::runtime_error(
            "--video needs ffmpeg, which is not on the PATH. On Debian: apt install ffmpeg");
    }
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start ffmpeg");
}

Ffmpeg::~Ffmpeg() {
    if (process_ != 0) kill(process_, SIGKILL);
    finish();
}

bool Ffmpeg::write(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(fileno(pipe_.get()), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        bytes = bytes.subspan(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return true;
}

bool Ffmpeg::finish() {
    if (process_ == 0) return false;
    pipe_.reset();
    int status = 0;
    const pid_t process = std::exchange(process_, 0);
    while (waitpid(process, &status, 0) < 0) {
        if (errno != EINTR) return false;
    }
    return status == 0;
}

}  // namespace skittish::viewer
