#include "viewer/output/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <stb_image_write.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <span>
#include <system_error>
#include <utility>

#include "common/os/tool.hpp"

namespace skittish::viewer {
namespace {

std::vector<std::string> encoding_for(const std::string& path) {
    if (has_extension(path, ".gif")) {
        // One palette and no dither, so that what stands still takes no room.
        return {"-vf",
                "split[a][b];[a]palettegen=max_colors=128[p];"
                "[b][p]paletteuse=dither=none:diff_mode=rectangle",
                "-f", "gif"};
    }
    // Players expect 4:2:0 colour, which needs even sides.
    return {"-vf",       "crop=trunc(iw/2)*2:trunc(ih/2)*2",
            "-pix_fmt",  "yuv420p",
            "-crf",      "20",
            "-movflags", "+faststart",
            "-f",        "mp4"};
}

}  // namespace

void write_png(const Picture& picture, OutputFile& file) {
    std::string png;
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(count));
    };
    if (stbi_write_png_to_func(append, &png, picture.size.width, picture.size.height, 3,
                               picture.bytes.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    file.write(png);
    file.finish();
}

Video::Video(std::string path, Size size, double frames_per_s)
    : path_(std::move(path)),
      draft_(fmt::format("{}.{}.part", path_, getpid())),
      pipe_(nullptr, std::fclose) {
    {
        const OutputFile writable(path_);
    }
    std::vector<std::string> words{"ffmpeg", "-loglevel", "error", "-y", "-f", "rawvideo"};
    words.insert(words.end(), {"-pixel_format", "rgb24", "-video_size",
                               fmt::format("{}x{}", size.width, size.height), "-framerate",
                               fmt::format("{}", frames_per_s), "-i", "pipe:0"});
    std::ranges::move(encoding_for(path_), std::back_inserter(words));
    // Without the prefix, ffmpeg would take some names for options or network addresses.
    words.push_back("file:" + draft_);
    start(std::move(words));
}

void Video::start(std::vector<std::string> words) {
    const ArgumentList arguments(std::move(words));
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
    const int error = posix_spawnp(&encoder_, arguments.program(), &actions, &attributes,
                                   arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error == ENOENT) {
        throw std::runtime_error(
            "--video needs ffmpeg, which is not on the PATH. On Debian: apt install ffmpeg");
    }
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start ffmpeg");
}

Video::~Video() {
    if (encoder_ != 0) kill(encoder_, SIGKILL);
    stop();
    std::error_code gone_already;
    std::filesystem::remove(draft_, gone_already);
}

bool Video::stop() {
    if (encoder_ == 0) return false;
    pipe_.reset();
    int status = 0;
    const pid_t encoder = std::exchange(encoder_, 0);
    while (waitpid(encoder, &status, 0) < 0) {
        if (errno != EINTR) return false;
    }
    return status == 0;
}

void Video::fail() const {
    throw std::runtime_error(path_ + ": ffmpeg could not encode this video");
}

void Video::add(const Picture& picture) {
    for (std::span rest(picture.bytes); !rest.empty();) {
        const ssize_t written = ::write(fileno(pipe_.get()), rest.data(), rest.size());
        if (written < 0 && errno != EINTR) fail();
        rest = rest.subspan(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
}

void Video::finish() {
    if (!stop()) fail();
    std::filesystem::rename(draft_, path_);
}

}  // namespace skittish::viewer
