#include <gmock/gmock.h>

#include "common/recording/recording.hpp"
#include "lab/traces.hpp"
#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The SVG that `skittish plot` draws.
std::string plotted(std::vector<std::string> arguments) {
    const Scratch scratch;
    arguments.insert(arguments.begin(), {"plot", "--out", scratch.path("p.svg")});
    const Outcome outcome = skittish(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return scratch.read("p.svg");
}

TEST(Plot, ARecordingsSignalsAreThoseOfTheRun) {
    const Scratch scratch;
    ASSERT_EQ(
        skittish({"run", "meadow", "--brains", "inline", "--out", scratch.path("a.herd")}).status,
        0);
    const auto feed = open_feed(scratch.path("a.herd"), "", 0);
    const lab::Chart chart =
        lab::chart_of(*feed, {.animal = 3, .signals = {"fear", "x"}, .from_s = 15, .until_s = 70});
    ASSERT_EQ(chart.lines[0].points.size(), 551U);
    Recording recording(scratch.path("a.herd"));
    for (std::size_t i = 0; i < 551; ++i) {
        const Frame& frame = recording.frame_at(450 + 3 * i);
        ASSERT_NEAR(chart.lines[0].points[i].x, 15 + 0.1 * i, 1e-6);
        // A signal is what the brain makes of a tick, and so one tick ahead of the frame.
        ASSERT_NEAR(chart.lines[0].points[i].y, frame[Frame::Column::fear][3] / 1000.0, 0.11);
        ASSERT_NEAR(chart.lines[1].points[i].y, frame[Frame::Column::x][3] / 1000.0, 0.001);
    }
    const lab::Chart paths = lab::chart_of(*feed, {.paths = true});
    ASSERT_EQ(paths.lines.size(), 21U);
    EXPECT_EQ(paths.lines[20].label, "wolf");
    EXPECT_EQ(paths.lines[20].points.back().x, -74);
}

TEST(Plot, TheBrainsPlotFlagsChooseTheDefaultSignals) {
    EXPECT_THAT(plotted({"scare"}), testing::AllOf(HasSubstr(">flight-zone<"), HasSubstr(">fear<"),
                                                   Not(HasSubstr(">joy<"))));
    EXPECT_THAT(plotted({"scare", "--set", "joy.plot=on"}), HasSubstr(">joy<"));
}

TEST(Plot, ASpeciesNamesItsFirstAnimal) {
    EXPECT_THAT(plotted({"hunt", "--until", "1", "--animal", "wolf", "--signals", "carcass"}),
                HasSubstr(">carcass<"));
    EXPECT_THAT(skittish({"plot", "hunt", "--until", "1", "--animal", "wlof"}).err,
                HasSubstr("did you mean wolf?"));
}

TEST(Plot, DrawsALiveWorld) {
    const Process world({"skittish", "run", "scare", "--speed", "10"});
    EXPECT_THAT(plotted({world.address(), "--signals", "fear", "--against", "flight-zone"}),
                HasSubstr(">flight-zone<"));
}

TEST(Plot, ATitleStaysText) {
    const Scratch scratch;
    const std::string title = "it's `touch " + scratch.path("ran") + "` @x_1 \\";
    EXPECT_THAT(plotted({"scare", "--paths", "--panel", title + ":", "--panel",
                         "other: wolf.body.radius=1"}),
                HasSubstr("@x_1"));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("ran")));
}

TEST(Plot, ReplacesAFileOnlyByForceAndOnlyWithASoundOne) {
    const Scratch scratch;
    const std::string out = scratch.write("p.svg", "field notes");
    const Outcome refused = skittish({"plot", "scare", "--out", out});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("--force"));

    // This gnuplot stops halfway, as on a full disk, and does not say so.
    std::filesystem::permissions(scratch.write("bin/gnuplot", "#!/bin/sh\necho '<svg>'\n"),
                                 std::filesystem::perms::owner_all);
    const std::vector<std::string> forced{"plot", "scare", "--out", out, "--force"};
    EXPECT_EQ(skittish(forced, {"PATH=" + scratch.path("bin")}).status, 1);
    EXPECT_EQ(scratch.read("p.svg"), "field notes");

    EXPECT_EQ(skittish(forced).status, 0);
    EXPECT_THAT(scratch.read("p.svg"), HasSubstr(">fear<"));
}

TEST(Plot, SaysWhatIsWrong) {
    const Scratch scratch;
    const std::string out = scratch.path("p.png");
    EXPECT_THAT(skittish({"plot", "scare", "--out", out, "--signals", "feer"}).err,
                HasSubstr("did you mean fear?"));
    EXPECT_THAT(skittish({"plot", "scare", "--out", out, "--animal", "1"}).err,
                HasSubstr("expected an animal with a brain"));
    EXPECT_THAT(skittish({"plot", "scare", "--out", scratch.path("p.doc")}).err,
                HasSubstr(".png, .svg or .pdf"));
    const Outcome bare = skittish({"plot", "scare", "--out", out}, {"PATH=/nonexistent"});
    EXPECT_EQ(bare.status, 1);
    EXPECT_THAT(bare.err, HasSubstr("plots need gnuplot"));
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

}  // namespace
}  // namespace skittish::test
