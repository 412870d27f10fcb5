#pragma once

#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/process.hpp"
#include "tests/viewer/photograph.hpp"

namespace skittish::test {

/// A real X display with no window manager, so a window lies at its top left and takes the keys
/// while the pointer is in it.
class OnADisplay : public testing::Test {
  protected:
    /// Without -noreset the display would start afresh whenever its last client left.
    explicit OnADisplay(const std::string& size)
        : server({"Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-nolisten", "tcp",
                  "-noreset"}) {}

    void SetUp() override {
        ASSERT_TRUE(eventually([&] { return server.out().ends_with('\n'); })) << server.err();
        display = ":" + std::to_string(std::stoi(server.out()));
    }
    void TearDown() override {
        server.signal(SIGTERM);
        server.finish();
    }

    Outcome xdotool(std::vector<std::string> words) {
        words.insert(words.begin(), "xdotool");
        return Process(words, {"DISPLAY=" + display}).finish();
    }
    bool has_title(const std::string& title) {
        return xdotool({"search", "--name", "^" + title + " - Skittish$"}).status == 0;
    }
    bool gets_title(const std::string& title) {
        return eventually([&] { return has_title(title); });
    }
    Photograph look() {
        const std::string path = scratch.path("screen.png");
        Process({"ffmpeg", "-y", "-f", "x11grab", "-draw_mouse", "0", "-i", display, "-frames:v",
                 "1", path})
            .finish();
        return Photograph(path);
    }

    Scratch scratch;
    Process server;
    std::string display;
};

}  // namespace skittish::test
