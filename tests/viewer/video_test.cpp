#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "tests/support/process.hpp"
#include "tests/viewer/photograph.hpp"
#include "viewer/output/video.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

/// Encodes `frames` pictures of one colour each, and gives the most memory that any program this
/// process has waited for took, in KiB.
long encode(const std::string& path, viewer::Size size, int frames, Pixel colour = {}) {
    viewer::Video video(path, size, 30);
    viewer::Picture picture{size, {}};
    for (int i = 0; i < size.width * size.height; ++i) {
        for (const int channel : {colour.red, colour.green, colour.blue})
            picture.bytes.push_back(static_cast<std::uint8_t>(channel));
    }
    for (int frame = 0; frame < frames; ++frame) video.add(picture);
    video.finish(false);
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;  // NOLINT(*-union-access): the C library's own field
}

TEST(Video, ALongGifTakesNoMoreMemoryThanAShortOne) {
    const Scratch scratch;
    const long short_kib = encode(scratch.path("short.gif"), {160, 90}, 200);
    // These pictures would take 110 MiB.
    EXPECT_LT(encode(scratch.path("long.gif"), {160, 90}, 2000), short_kib + 4096);
}

TEST(Video, AnMp4SaysHowItsColoursAreCodedAndCodesThemSo) {
    const Scratch scratch;
    const std::string video = scratch.path("a.mp4");
    encode(video, {64, 64}, 1, {0, 255, 0});
    EXPECT_EQ(Process({"ffprobe", "-of", "csv=p=0", "-show_entries",
                       "stream=color_range,color_space,color_transfer,color_primaries", video})
                  .finish()
                  .out,
              "tv,bt709,iec61966-2-1,bt709\n");
    // Green's luma is 16 + 219 · 0.7152 = 173 in BT.709, and 145 in BT.601.
    const std::string planes = Process({"ffmpeg", "-i", video, "-f", "rawvideo", "-"}).finish().out;
    EXPECT_NEAR(static_cast<unsigned char>(planes.at(0)), 173, 1);
}

class ExistingOutput : public testing::Test {
  protected:
    void SetUp() override {
        ASSERT_EQ(
            skittish({"run", "meadow", "--brains", "inline", "--duration", "60", "--out", run})
                .status,
            0);
    }
    [[nodiscard]] std::vector<std::string> view(std::vector<std::string> words) const {
        words.insert(words.begin(), {"skittish", "view", run, "--size", "64x64", "--bare"});
        return words;
    }
    [[nodiscard]] std::vector<std::string> files() const {
        std::vector<std::string> names;
        for (const auto& file : std::filesystem::directory_iterator(outputs.path()))
            names.push_back(file.path().filename());
        std::ranges::sort(names);
        return names;
    }

    Scratch scratch;
    Scratch outputs;
    std::string run = scratch.path("run.herd");
};

TEST_F(ExistingOutput, IsReplacedOnlyWithForce) {
    for (const auto& [option, name, magic] : {std::tuple("--screenshot", "a.png", "PNG"),
                                              {"--video", "a.gif", "GIF"},
                                              {"--video", "a.mp4", "ftyp"}}) {
        const std::string path = outputs.write(name, "mine");
        const Outcome refused = Process(view({option, path, "--at", "59.9"})).finish();
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr("already exists; give --force"));
        EXPECT_EQ(outputs.read(name), "mine");
        EXPECT_EQ(Process(view({option, path, "--at", "59.9", "--force"})).finish().status, 0);
        EXPECT_THAT(outputs.read(name).substr(0, 8), HasSubstr(magic));
    }
    EXPECT_THAT(files(), testing::ElementsAre("a.gif", "a.mp4", "a.png"));
}

TEST_F(ExistingOutput, OutlivesAnEncoderThatFails) {
    const std::string path = outputs.write("a.mp4", "mine");
    std::filesystem::permissions(scratch.write("ffmpeg", "#!/bin/sh\nexit 1\n"),
                                 std::filesystem::perms::owner_all);
    const Outcome outcome =
        Process(view({"--video", path, "--force"}), {"PATH=" + scratch.path()}).finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("ffmpeg could not encode"));
    EXPECT_EQ(outputs.read("a.mp4"), "mine");
    EXPECT_THAT(files(), testing::ElementsAre("a.mp4"));
}

TEST_F(ExistingOutput, OutlivesAnInterruptionAndThePartThatWasFilmedIsKeptBesideIt) {
    const std::string path = outputs.write("a.gif", "mine");
    Process viewer(view({"--video", path, "--force", "--speed", "0.001"}));
    // ffmpeg makes its first file only after it has read a picture.
    ASSERT_TRUE(eventually([&] {
        return std::filesystem::exists(path + "." + std::to_string(viewer.pid()) +
                                       ".drafts/pictures");
    }));
    viewer.signal(SIGINT);
    const Outcome outcome = viewer.finish();
    const std::string part = "a.interrupted-" + std::to_string(viewer.pid()) + ".gif";
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(part));
    EXPECT_EQ(outputs.read("a.gif"), "mine");
    EXPECT_EQ(Photograph(outputs.path(part)).width(), 64);
    EXPECT_THAT(files(), testing::ElementsAre("a.gif", part));
}

}  // namespace
}  // namespace skittish::test
