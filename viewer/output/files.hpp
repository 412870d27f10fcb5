#pragma once

#include <sys/types.h>

#include <string>

#include "common/os/output_file.hpp"
#include "viewer/output/canvas.hpp"

namespace skittish::viewer {

void write_png(const Picture& picture, OutputFile& file);

/// An .mp4 or a .gif, which ffmpeg encodes as its pictures come. It appears whole or not at all.
class Video {
  public:
    /// Throws if ffmpeg is missing, or the file cannot be written.
    Video(std::string path, Size size, double frames_per_s);
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    Video(Video&&) = delete;
    Video& operator=(Video&&) = delete;
    ~Video();

    void add(const Picture& picture);
    void finish();

  private:
    void start(std::vector<std::string> words);
    /// Ends ffmpeg's input and waits for it. True if it succeeded.
    bool stop();
    [[noreturn]] void fail() const;

    std::string path_;
    std::string draft_;
    std::unique_ptr<FILE, int (*)(FILE*)> pipe_;
    pid_t encoder_ = 0;
};

}  // namespace skittish::viewer
