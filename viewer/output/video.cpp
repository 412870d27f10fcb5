#include "viewer/output/video.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>

#include "common/os/log.hpp"

namespace skittish::viewer {
namespace {

// Players expect 4:2:0 colour, which needs even sides. Unless it is told, ffmpeg converts with
// BT.601's matrix, and a player takes a large video for BT.709. The pictures are sRGB, which has
// BT.709's primaries and a transfer curve of its own.
constexpr auto mp4_filters =
    "crop=trunc(iw/2)*2:trunc(ih/2)*2,"
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p,"
    "setparams=colorspace=bt709:range=tv:color_primaries=bt709:color_trc=iec61966-2-1";

}  // namespace

Video::Drafts::Drafts(const std::string& video)
    : folder_(fmt::format("{}.{}.drafts", video, getpid())) {
    std::filesystem::create_directory(folder_);
}

Video::Drafts::~Drafts() {
    std::error_code gone_already;
    std::filesystem::remove_all(folder_, gone_already);
}

Video::Video(const std::string& path, Size size, double frames_per_s)
    : path_(path), file_(path), drafts_(path), encoder_(first_pass(size, frames_per_s)) {}

// clang-format off
std::vector<std::string> Video::first_pass(Size size, double frames_per_s) const {
    std::vector<std::string> words{
        "-f", "rawvideo", "-pixel_format", "rgb24",
        "-video_size", fmt::format("{}x{}", size.width, size.height),
        "-framerate", fmt::format("{}", frames_per_s), "-i", "pipe:0"};
    if (is_gif()) {
        // The palette is known only after the last picture, so the pictures wait on the disk.
        words.insert(words.end(), {
            "-c:v", "ffv1", "-f", "nut", drafts_.url("pictures"),
            "-vf", "palettegen=max_colors=128", "-c:v", "png", "-f", "nut", drafts_.url("palette")});
    } else {
        words.insert(words.end(), {
            "-vf", mp4_filters, "-crf", "20", "-movflags", "+faststart",
            "-f", "mp4", drafts_.url("video")});
    }
    return words;
}

// With one palette and no dither, what stands still takes no room.
std::vector<std::string> Video::second_pass_of_gif() const {
    return {"-f", "nut", "-i", drafts_.url("pictures"), "-f", "nut", "-i", drafts_.url("palette"),
            "-lavfi", "paletteuse=dither=none:diff_mode=rectangle", "-f", "gif", drafts_.url("video")};
}
// clang-format on

void Video::fail() const {
    throw std::runtime_error(path_ + ": ffmpeg could not encode this video");
}

void Video::add(const Picture& picture) {
    if (!encoder_.write(picture.bytes)) fail();
}

void Video::copy_to(OutputFile& file) const {
    std::ifstream draft(drafts_.path("video"), std::ios::binary);
    std::string block(std::size_t{1} << 16U, '\0');
    while (draft) {
        draft.read(block.data(), std::ssize(block));
        file.write({block.data(), static_cast<std::size_t>(draft.gcount())});
    }
    if (!draft.eof()) fail();
    file.finish();
}

std::string Video::finish(bool cut_short) {
    if (!encoder_.finish()) fail();
    if (is_gif()) {
        log::progress("writing the GIF");
        if (!Ffmpeg(second_pass_of_gif()).finish()) fail();
    }
    std::filesystem::path path = path_;
    if (!cut_short || !std::filesystem::is_regular_file(path)) {
        copy_to(file_);
        return path;
    }
    path.replace_extension(fmt::format("interrupted-{}{}", getpid(), path.extension().string()));
    OutputFile beside(path);
    copy_to(beside);
    return path;
}

}  // namespace skittish::viewer
