#pragma once

#include <string>

#include "viewer/camera/camera.hpp"

namespace skittish::viewer {

/// The command line of `skittish view`. docs/viewer.md describes each.
struct Options {
    std::string source;
    std::string key_file;
    double wait_s = 60;
    bool own_run = false;  ///< `--view` started this, and standard input is its WindowLink

    std::optional<double> at_s;
    std::optional<double> until_s;
    std::optional<double> speed;
    bool paused = false;

    Size size;
    ViewSettings view_settings;
    Framing framing;

    std::string screenshot;
    std::string video;
    bool force = false;
    double frames_per_s = 30;
    std::uint32_t timed_frames = 0;

    [[nodiscard]] bool needs_window() const {
        return screenshot.empty() && video.empty() && timed_frames == 0;
    }
};

/// Shows the world in a window until that is closed.
void watch(const Options& options);
/// Writes the screenshot or the video, or times frames, with no display.
void capture(const Options& options);

}  // namespace skittish::viewer
