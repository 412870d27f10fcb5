#include <gmock/gmock.h>

#include <csignal>
#include <sstream>

#include "server/replay.hpp"
#include "server/snapshot.hpp"
#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

std::vector<pid_t> children_of(pid_t parent) {
    std::vector<pid_t> children;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        const std::string stat = read_file(entry.path() / "stat");
        std::istringstream fields(stat.substr(stat.rfind(')') + 1));
        char state = 0;
        pid_t its_parent = 0;
        if (fields >> state >> its_parent && its_parent == parent)
            children.push_back(std::stoi(stat));
    }
    return children;
}

/// A zombie has ended; it only waits for whoever adopted it.
bool is_running(pid_t pid) {
    const std::string stat = read_file("/proc/" + std::to_string(pid) + "/stat");
    return !stat.empty() && stat[stat.rfind(')') + 2] != 'Z';
}

class Signalled : public testing::TestWithParam<int> {};

TEST_P(Signalled, RunLeavesNoChildAndARecordingThatOpens) {
    const Scratch scratch;
    const std::string out = scratch.path("a.herd");
    Process run({"skittish", "run", "meadow", "--duration", "86400", "--out", out});
    std::ignore = run.address();
    ASSERT_TRUE(eventually([&] { return Recording(out).last_tick() > 0; }));
    const std::vector<pid_t> brains = children_of(run.pid());
    EXPECT_EQ(brains.size(), 20U);
    const Tick committed = Recording(out).last_tick();

    run.signal(GetParam());
    EXPECT_TRUE(eventually([&] { return std::ranges::none_of(brains, is_running); }, 5));
    const Outcome outcome = run.finish();
    const bool killed = GetParam() == SIGKILL;
    EXPECT_EQ(outcome.status, killed ? 128 + SIGKILL : 1);

    Recording recording(out);
    const Tick last = recording.last_tick();
    EXPECT_GE(last, committed);
    EXPECT_EQ(recording.closed(), !killed);
    EXPECT_EQ(recording.frame_at(last), frame_of(Replay(recording).at(last)));
    EXPECT_EQ(skittish({"export", out, scratch.path("a.csv")}).status, 0);
    if (killed) return;
    const Tick ended = recording.checkpoint_before(~Tick{0});
    EXPECT_THAT(outcome.out, HasSubstr("stopped early"));
    EXPECT_THAT(outcome.out,
                HasSubstr(Replay(recording, Replay::Start::beginning).at(ended).hash()));
}

INSTANTIATE_TEST_SUITE_P(By, Signalled, testing::Values(SIGINT, SIGTERM, SIGKILL));

TEST(Brain, WaitsForAWorldThatHasGoneAndThenSaysSo) {
    const Process world({"skittish", "world", "meadow", "--speed", "1"});
    const std::string address = world.address();
    Process brain({"skittish", "brain", "--world", address, "--animals", "all", "--wait", "3"});
    std::ignore = brain.await("joined ");
    world.signal(SIGKILL);
    EXPECT_FALSE(eventually([&] { return !brain.running(); }, 1));
    const Outcome outcome = brain.finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the world at " + address + " has gone"));
}

TEST(Brain, JoinsAWorldThatIsStartedAgain) {
    Process first({"skittish", "world", "meadow", "--speed", "1"});
    const std::string address = first.address();
    Process brain({"skittish", "brain", "--world", address, "--animals", "all"});
    std::ignore = brain.await("joined ");
    first.signal(SIGKILL);
    first.finish();
    EXPECT_EQ(skittish({"world", "hunt", "--duration", "2", "--listen", address}).status, 0);
    EXPECT_EQ(brain.finish().status, 0);
}

}  // namespace
}  // namespace skittish::test
