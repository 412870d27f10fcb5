#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "common/maths/simd.hpp"
#include "common/os/process.hpp"
#include "common/recording/recording.hpp"
#include "server/replay.hpp"
#include "server/watch/feed.hpp"
#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Words = std::vector<std::string>;

nlohmann::json json_of(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
}

/// 37 sheep and a hunting wolf, until after the kill.
Words hunt(const std::string& command, const Words& more) {
    Words words{"skittish", command, "hunt", "--duration", "30", "--json"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

nlohmann::json hash_of(const Words& more) {
    return json_of(Process(hunt("run", more)).finish())["hash"];
}

TEST(Run, OneHashInEveryPlacement) {
    const nlohmann::json result = json_of(Process(hunt("run", {"--brains", "inline"})).finish());
    EXPECT_EQ(result["ticks"], 900);
    EXPECT_EQ(result["animals"], 38);
    EXPECT_EQ(result["deaths"], 1);
    EXPECT_GT(result["animal_steps_per_s"], 0);

    const Scratch scratch;
    std::vector<Words> ways{{},
                            {"--brains", "process", "--out", scratch.path("a.herd")},
                            {"--brains", "pool:2"},
                            {"--brains", "pool:5", "--listen", "[::1]:0"},
                            {"--brains", "pool:2", "--key-file",
                             scratch.write("key", "sixteen or more bytes"), "--speed", "100"},
                            {"--brains", "inline", "--threads", "1"},
                            {"--brains", "inline", "--threads", "2", "--warm-up", "10"}};
    for (const std::string& target : simd::available())
        ways.push_back({"--brains", "pool:1", "--simd", target});
    for (const Words& way : ways)
        EXPECT_EQ(hash_of(way), result["hash"]) << testing::PrintToString(way);
    EXPECT_NE(hash_of({"--brains", "inline", "--seed", "2"}), result["hash"]);

    const Recording recording(scratch.path("a.herd"));
    EXPECT_EQ(Replay(recording, Replay::Start::beginning).at(900).hash(),
              result["hash"].get<std::string>());
}

TEST(Run, BeingWatchedPausedAndSteppedChangesNothing) {
    const Scratch scratch;
    Process world(
        hunt("run", {"--brains", "pool:2", "--speed", "0.5", "--out", scratch.path("a.herd")}));
    const auto feed = open_feed(world.address(), "", 30);
    const auto until = [&](const std::function<bool()>& condition) {
        return eventually([&] {
            feed->update(wall_time_s(), 0.01);
            return condition();
        });
    };
    feed->pause(true);
    ASSERT_TRUE(until([&] { return feed->status().paused; }));
    feed->update(wall_time_s(), 0.3);
    const Tick paused_at = feed->moment().after->tick;
    feed->step();
    feed->step();
    ASSERT_TRUE(until(
        [&] { return feed->detail(0) != nullptr && feed->detail(0)->tick() == paused_at + 2; }));
    feed->set_speed(50);
    feed->pause(false);
    ASSERT_TRUE(until([&] { return feed->status().finished; }));
    EXPECT_EQ(json_of(world.finish())["hash"], hash_of({"--brains", "inline"}));

    Words kinds;
    for (const Input& input : Recording(scratch.path("a.herd")).inputs(0, 900))
        kinds.push_back(input.kind);
    EXPECT_EQ(kinds, (Words{"pause", "step", "step", "speed", "play"}));
}

TEST(Run, AWorldCanRefuseControl) {
    const Process world(hunt("run", {"--brains", "inline", "--speed", "0.2", "--no-control"}));
    const auto feed = open_feed(world.address(), "", 30);
    EXPECT_FALSE(feed->status().controllable);
    feed->pause(true);
    ASSERT_TRUE(eventually([&] {
        feed->update(wall_time_s(), 0.01);
        return feed->status().notice == "this world refuses control";
    }));
    EXPECT_FALSE(feed->status().paused);
}

TEST(World, AndItsDaemonsMayStartInEitherOrderAndNeedNoFiles) {
    const nlohmann::json expected = hash_of({"--brains", "inline"});
    Process first_world(hunt("world", {}));
    const std::string address = first_world.address();
    Process some({"skittish", "brain", "--world", address, "--animals", "10"});
    EXPECT_EQ(some.await("joined " + address + " with "), "10 animals");
    Process rest({"skittish", "brain", "--world", address, "--animals", "all"});
    EXPECT_EQ(json_of(first_world.finish())["hash"], expected);
    EXPECT_EQ(some.finish().status, 0);
    EXPECT_EQ(rest.finish().status, 0);

    Process early({"skittish", "brain", "--world", address, "--animals", "all"});
    EXPECT_FALSE(eventually([&] { return !early.running(); }, 0.5));
    EXPECT_EQ(json_of(Process(hunt("world", {"--listen", address})).finish())["hash"], expected);
    EXPECT_EQ(early.finish().status, 0);
}

TEST(World, OffLoopbackMakesAKeyThatTheSameUsersDaemonsFind) {
    const Scratch home;
    const Words environment{"HOME=" + home.path(), "XDG_CONFIG_HOME"};
    Process world(hunt("world", {"--listen", "0.0.0.0:0"}), environment);
    const std::string address = "127.0.0.1" + world.address().substr(7);
    const Outcome stranger = skittish({"brain", "--world", address, "--wait", "1"},
                                      {"XDG_CONFIG_HOME=" + home.path("another")});
    EXPECT_EQ(stranger.status, 1);
    EXPECT_THAT(stranger.err, HasSubstr("key"));
    EXPECT_EQ(skittish({"brain", "--world", address, "--animals", "all"}, environment).status, 0);
    EXPECT_EQ(world.finish().status, 0);
}

TEST(World, TakesAnUploadedBrainAndItsRecordingReplays) {
    const Scratch scratch;
    Process world(hunt("world", {"--out", scratch.path("a.herd")}));
    const std::string brain = scratch.write(
        "lazy.xml", "<brain><basal-ganglia><bottom name='rest'/></basal-ganglia></brain>");
    const Process wolf(
        {"skittish", "brain", "--world", world.address(), "--id", "37", "--config", brain});
    EXPECT_THAT(wolf.await("joined "), HasSubstr("1 animal"));
    const Process sheep({"skittish", "brain", "--world", world.address(), "--animals", "all"});
    const nlohmann::json result = json_of(world.finish());
    EXPECT_EQ(result["deaths"], 0);
    const Recording recording(scratch.path("a.herd"));
    EXPECT_EQ(Replay(recording, Replay::Start::beginning).at(900).hash(),
              result["hash"].get<std::string>());
}

TEST(World, GivesUpIfNoBrainJoins) {
    const Outcome outcome = Process(hunt("world", {"--wait", "0.3"})).finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("no brain joined for 38 of the animals within 0.3 s"));
}

TEST(Run, InRealTimeItNeverWaitsAndItsRecordingStillReplays) {
    const Scratch scratch;
    Process world(hunt("world", {"--realtime", "--speed", "6", "--out", scratch.path("a.herd")}));
    const Process brains({"skittish", "brain", "--world", world.address(), "--animals", "all"});
    std::ignore = brains.await("joined ");
    brains.signal(SIGSTOP);
    const nlohmann::json result = json_of(world.finish());
    EXPECT_GT(result["late_intents"], 38);
    const Recording recording(scratch.path("a.herd"));
    EXPECT_EQ(Replay(recording, Replay::Start::beginning).at(900).hash(),
              result["hash"].get<std::string>());
}

TEST(Run, NeverOverwritesWithoutForceNorForABadScenario) {
    const Scratch scratch;
    const std::string out = scratch.write("a.herd", "precious");
    const Outcome refused = skittish({"run", "meadow", "--out", out});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, StartsWith(out + ": already exists; give --force"));
    const std::string bad = scratch.write("bad.xml", "<scenario>\n<herd count='nan'/></scenario>");
    const Outcome misread = skittish({"run", bad, "--out", out, "--force"});
    EXPECT_EQ(misread.status, 2);
    EXPECT_THAT(misread.err, StartsWith(bad + ":2: "));
    EXPECT_EQ(read_file(out), "precious");
    const std::string own = scratch.write("own.xml", "<scenario/>");
    EXPECT_EQ(skittish({"run", own, "--out", own, "--force"}).status, 2);
    EXPECT_EQ(read_file(own), "<scenario/>");
    EXPECT_EQ(skittish({"run", "meadow", "--duration", "1", "--out", out, "--force"}).status, 0);
    EXPECT_EQ(Recording(out).last_tick(), 30U);
}

TEST(Export, WritesEveryAnimalAtEveryFrameFromTimeZero) {
    const Scratch scratch;
    scratch.write("odd.xml", "<species name='=1+1, \"ewe\"'/>");
    const std::string scenario =
        scratch.write("s.xml", R"(<scenario duration="1"><rules grazing="off"/>
        <animal species="odd.xml" x="-0.0126" y="70" heading="-90"/>
        <animal species="wolf"><waypoint x="1" y="2"/><waypoint t="1" x="4" y="6"/></animal></scenario>)");
    ASSERT_EQ(
        skittish({"run", scenario, "--out", scratch.path("a.herd"), "--record-rate", "2"}).status,
        0);
    ASSERT_EQ(skittish({"export", scratch.path("a.herd"), scratch.path("a.CSV")}).status, 0);
    std::istringstream csv(read_file(scratch.path("a.CSV")));
    Words lines;
    for (std::string line; std::getline(csv, line);) lines.push_back(line);
    ASSERT_EQ(lines.size(), 7U);
    EXPECT_EQ(lines[0], "time,id,kind,x,y,z,vx,vy,vz,heading,action,fear,posture");
    EXPECT_EQ(
        lines[1],
        R"(0.0,0,"'=1+1, ""ewe""",-0.013,70.000,0.000,0.000,0.000,0.000,270.00,graze,0.000,standing)");
    EXPECT_EQ(lines[4],
              "0.5,1,wolf,2.500,4.000,0.000,3.000,4.000,0.000,53.13,wander,0.000,running");
}

TEST(Check, PassesEveryShippedFileAndTheThesissWithWarnings) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(source_folder() / "config")) {
        if (entry.path().extension() != ".xml") continue;
        const Outcome outcome = skittish({"check", entry.path()});
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.err, "");
    }
    const std::filesystem::path thesis = thesis_folder().value_or("");
    if (!thesis_folder()) GTEST_SKIP() << "reads ../shared/thesis-config, which is absent";
    for (const auto& entry : std::filesystem::recursive_directory_iterator(thesis)) {
        if (entry.is_directory()) continue;
        EXPECT_EQ(skittish({"check", entry.path()}).status, 0) << entry.path();
    }
    EXPECT_THAT(skittish({"check", thesis / "nembevaData/Hypothalamus.xml"}).err,
                HasSubstr("Hypothalamus.xml:5: warning: nothing is called C_CheW"));
    EXPECT_THAT(skittish({"check", thesis / "Deer_01.xml"}).err,
                HasSubstr("B_ILN_Move is defined twice"));
}

TEST(Bench, SharesOutATickAmongItsPhases) {
    const nlohmann::json result = json_of(
        skittish({"bench", "--animals", "402", "--warm-up", "1", "--ticks", "30", "--json"}));
    EXPECT_EQ(result["animals"], 402);
    double total = 0;
    for (const auto& share : result["phases"]) total += share.get<double>();
    EXPECT_GT(result["phases"]["brains"], 0);
    EXPECT_LE(total, 1);
}

}  // namespace
}  // namespace skittish::test
