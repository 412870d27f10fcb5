#include "viewer/output/ffmpeg.hpp"

#include <tuple>

namespace skittish::viewer {
namespace {

ChildProcess start_ffmpeg(std::vector<std::string> arguments, Descriptor input) {
    // Without -xerror, ffmpeg can report a full disk and still exit with 0.
    arguments.insert(arguments.begin(), {"ffmpeg", "-loglevel", "error", "-xerror", "-y"});
    // If ffmpeg ends early, writing to it should be an error to report, not a fatal signal.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    try {
        // Neither Ctrl-C nor the viewer's death stops ffmpeg, so it can finish the frames that it
        // has.
        return {std::move(arguments),
                {.group = ChildOptions::Group::own_group,
                 .signal_if_orphaned = 0,
                 .in = input.number()}};
    } catch (const std::system_error& error) {
        if (!is_missing_program(error)) throw;
        throw std::runtime_error(
            "--video needs ffmpeg, which is not on the PATH. On Debian: apt install ffmpeg");
    }
}

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> arguments)
    : pipe_(Pipe::open()), process_(start_ffmpeg(std::move(arguments), std::move(pipe_.reading))) {}

bool Ffmpeg::write(std::span<const std::uint8_t> bytes) const {
    return pipe_.writing.write_all(std::as_bytes(bytes));
}

bool Ffmpeg::finish() {
    pipe_.writing = Descriptor();
    return process_.wait().succeeded();
}

}  // namespace skittish::viewer
