#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "common/os/child_process.hpp"

namespace skittish::viewer {

/// A running ffmpeg, with a pipe to its standard input. It is killed if it outlives this object.
class Ffmpeg {
  public:
    /// Throws if ffmpeg is missing.
    explicit Ffmpeg(std::vector<std::string> arguments);

    /// False if ffmpeg has ended.
    [[nodiscard]] bool write(std::span<const std::uint8_t> bytes) const;
    /// Ends ffmpeg's input and waits for it. True if it succeeded.
    bool finish();

  private:
    Pipe pipe_;
    ChildProcess process_;
};

}  // namespace skittish::viewer
