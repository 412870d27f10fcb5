#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "common/recording/recording.hpp"
#include "tests/viewer/display.hpp"

namespace skittish::test {
namespace {

/// `run --view`, whose window is 1280x720.
class OwnWindow : public OnADisplay {
  protected:
    using Arguments = std::vector<std::string>;

    OwnWindow() : OnADisplay("1280x720") {}

    Process start(const Arguments& options) {
        Arguments words{"skittish", "run", scenario, "--view", "--json"};
        words.insert(words.end(), options.begin(), options.end());
        return Process(words, {"DISPLAY=" + display, "TMPDIR=" + temporary.path()});
    }
    std::string hash_of(const Arguments& options) {
        Arguments words{"run", scenario, "--brains", "inline", "--json"};
        words.insert(words.end(), options.begin(), options.end());
        return nlohmann::json::parse(skittish(words).out)["hash"];
    }
    static std::vector<std::string> hashes_in(const std::string& out) {
        std::vector<std::string> hashes;
        std::istringstream lines(out);
        for (std::string line; std::getline(lines, line);)
            hashes.push_back(nlohmann::json::parse(line)["hash"]);
        return hashes;
    }
    /// Waits until `runs` runs have ended, and the window says so.
    bool has_ended(const Process& run, std::ptrdiff_t runs) {
        return eventually([&] { return std::ranges::count(run.out(), '\n') == runs; }) &&
               gets_title("fold \\(ended\\)");
    }
    static bool gets_restarted(const Process& run) {
        return eventually([&] {
            const std::string said = run.err();
            return said.find("listening on") != said.rfind("listening on");
        });
    }

    Scratch temporary;
    std::string scenario = scratch.write("fold.xml", R"(<scenario duration="1">
        <field width="30" depth="30"/> <herd count="4" radius="3"/></scenario>)");
    std::string recording = scratch.path("fold.herd");
};

TEST_F(OwnWindow, HoldsTheLastFrameAndReplaysARunThatHadNoOut) {
    Process run = start({"--duration", "60", "--speed", "1000", "--brains", "inline"});
    ASSERT_TRUE(has_ended(run, 1)) << run.err();
    EXPECT_TRUE(eventually([&] {
        const Photograph screen = look();
        return screen.count_where([&](int x, int y) {
            return x > 300 && x < 1000 && y > 250 && y < 600 && is_wool(screen.at(x, y));
        }) > 200;
    }));
    EXPECT_THAT(run.err(), testing::Not(testing::HasSubstr("recorded to")));

    xdotool({"mousemove", "640", "500", "key", "Home"});
    EXPECT_TRUE(gets_title("fold"));
    xdotool({"key", "space"});
    EXPECT_TRUE(gets_title("fold \\(ended\\)"));
    xdotool({"key", "q"});
    const Outcome outcome = run.finish();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(hashes_in(outcome.out), testing::ElementsAre(hash_of({"--duration", "60"})));
    EXPECT_TRUE(std::filesystem::is_empty(temporary.path()));
}

TEST_F(OwnWindow, RestartsWithAnotherSeedOrCountAndKeepsEveryRecording) {
    const std::string taken = scratch.write("fold-2.herd", "someone's own");
    Process run = start({"--out", recording, "--force"});
    ASSERT_TRUE(has_ended(run, 1)) << run.err();
    xdotool({"mousemove", "640", "500", "key", "n"});
    ASSERT_TRUE(has_ended(run, 2)) << run.err();
    // The count's "+", and then "Restart".
    xdotool({"mousemove", "657", "167", "click", "1", "mousemove", "610", "190", "click", "1"});
    ASSERT_TRUE(has_ended(run, 3)) << run.err();
    run.signal(SIGINT);
    const Outcome outcome = run.finish();

    EXPECT_EQ(outcome.status, 0);
    const std::vector hashes{hash_of({}), hash_of({"--seed", "2"}),
                             hash_of({"--seed", "2", "--set", "herd.count=5"})};
    EXPECT_EQ(hashes_in(outcome.out), hashes);
    EXPECT_EQ(read_file(taken), "someone's own");
    for (auto hash = hashes.begin(); const char* name : {"fold.herd", "fold-3.herd", "fold-4.herd"})
        EXPECT_EQ(Recording(scratch.path(name)).checkpoint_at(30).hash, *hash++) << name;
    EXPECT_TRUE(eventually([&] { return xdotool({"search", "--name", "Skittish"}).status != 0; }));
}

TEST_F(OwnWindow, ARunThatIsRestartedWhileStillPausedGivesItsNameToTheNext) {
    Process run = start({"--paused", "--speed", "1000", "--out", recording, "--brains", "inline"});
    ASSERT_TRUE(gets_title("fold")) << run.err();
    EXPECT_THAT(skittish({"status", run.address()}).out, testing::HasSubstr("paused"));
    // The menu "Restart", the seed's "+", and the button "Restart".
    xdotool({"mousemove", "100", "142", "click", "1", "mousemove", "130", "165", "click", "1",
             "mousemove", "80", "211", "click", "1"});
    ASSERT_TRUE(gets_restarted(run)) << run.err();
    EXPECT_THAT(skittish({"status", run.address()}).out, testing::HasSubstr("paused"));
    ASSERT_TRUE(eventually([&] {
        xdotool({"key", "space"});
        return !run.out().empty();
    }));
    xdotool({"key", "q"});
    const Outcome outcome = run.finish();

    EXPECT_EQ(outcome.status, 0);
    const std::string hash = hash_of({"--seed", "2"});
    EXPECT_THAT(hashes_in(outcome.out), testing::ElementsAre(hash));
    EXPECT_EQ(Recording(recording).checkpoint_at(30).hash, hash);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("fold-2.herd")));
}

TEST_F(OwnWindow, ARestartThatCannotBeMadeLeavesTheRunOnShow) {
    scenario = scratch.write("fold.xml", R"(<scenario duration="0.2" population-limit="4">
        <herd species="breeding-sheep" count="4" radius="3"/></scenario>)");
    Process run = start({"--brains", "inline"});
    ASSERT_TRUE(has_ended(run, 1)) << run.err();
    xdotool({"mousemove", "657", "167", "click", "1", "key", "r"});
    // Only a long message makes a banner that reaches so far to the left.
    EXPECT_TRUE(eventually([&] {
        const Photograph screen = look();
        return screen.count_where([&](int x, int y) {
            const Pixel p = screen.at(x, y);
            return x > 420 && x < 520 && y > 80 && y < 125 && p.red + p.green + p.blue < 160;
        }) > 2'500;
    }));
    EXPECT_TRUE(has_ended(run, 1));
    xdotool({"key", "q"});
    EXPECT_EQ(run.finish().status, 0);
}

TEST_F(OwnWindow, ClosingItEndsTheRunWithItsSummary) {
    Process run = start({"--duration", "600"});
    ASSERT_TRUE(gets_title("fold")) << run.err();
    xdotool({"mousemove", "640", "500", "key", "r", "key", "q"});
    const Outcome outcome = run.finish();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(nlohmann::json::parse(outcome.out)["ended"], "stopped");
    EXPECT_TRUE(std::filesystem::is_empty(temporary.path()));
}

TEST(Paused, IsRefusedWhereNoViewerCouldPlayTheRun) {
    const Outcome outcome = skittish({"run", "meadow", "--paused", "--no-control"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr("--paused: no viewer could play the run"));
}

}  // namespace
}  // namespace skittish::test
