#pragma once

#include <sys/types.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace skittish::viewer {

/// A running ffmpeg, with a pipe to its standard input. It is killed if it outlives this object.
class Ffmpeg {
  public:
    /// Throws if ffmpeg is missing.
    explicit Ffmpeg(std::vector<std::string> arguments);
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;
    Ffmpeg(Ffmpeg&&) = delete;
    Ffmpeg& operator=(Ffmpeg&&) = delete;
    ~Ffmpeg();

    /// False if ffmpeg has ended.
    [[nodiscard]] bool write(std::span<const std::uint8_t> bytes);
    /// Ends ffmpeg's input and waits for it. True if it succeeded.
    bool finish();

  private:
    std::unique_ptr<FILE, int (*)(FILE*)> pipe_;
    pid_t process_ = 0;
};

}  // namespace skittish::viewer
