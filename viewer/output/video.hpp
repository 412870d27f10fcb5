#pragma once

#include <filesystem>
#include <string>

#include "common/os/output_file.hpp"
#include "viewer/output/canvas.hpp"
#include "viewer/output/ffmpeg.hpp"

namespace skittish::viewer {

/// An .mp4 or a .gif, which ffmpeg encodes as its pictures come. It appears whole or not at all,
/// and no part of the work holds more than a few pictures in memory.
class Video {
  public:
    /// Throws if ffmpeg is missing, or the file cannot be written.
    Video(const std::string& path, Size size, double frames_per_s);

    void add(const Picture& picture);
    /// Returns the path that was written. A video that was `cut_short` never replaces a file, and
    /// takes another name instead.
    std::string finish(bool cut_short);

  private:
    /// A folder for ffmpeg's files. It lies beside the video, because /tmp is often memory.
    class Drafts {
      public:
        explicit Drafts(const std::string& video);
        Drafts(const Drafts&) = delete;
        Drafts& operator=(const Drafts&) = delete;
        Drafts(Drafts&&) = delete;
        Drafts& operator=(Drafts&&) = delete;
        ~Drafts();

        [[nodiscard]] std::string path(std::string_view name) const { return folder_ / name; }
        /// Without the prefix, ffmpeg would take some paths for options or network addresses.
        [[nodiscard]] std::string url(std::string_view name) const { return "file:" + path(name); }

      private:
        std::filesystem::path folder_;
    };

    [[nodiscard]] bool is_gif() const { return has_extension(path_, ".gif"); }
    [[nodiscard]] std::vector<std::string> first_pass(Size size, double frames_per_s) const;
    [[nodiscard]] std::vector<std::string> second_pass_of_gif() const;
    void copy_to(OutputFile& file) const;
    [[noreturn]] void fail() const;

    std::string path_;
    OutputFile file_;
    Drafts drafts_;
    Ffmpeg encoder_;
};

}  // namespace skittish::viewer
