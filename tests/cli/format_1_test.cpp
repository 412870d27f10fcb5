// Recordings that Skittish 0.1.0 wrote. Users' files must open for ever, so these are never made
// again. Both are of one farm, with a swarm, a formation, a sheep that remembers its keeper and is
// on a journey, a wolf that makes a catch, and a watcher who places, leads and removes animals.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "common/recording/format.hpp"
#include "server/run/resumption.hpp"
#include "server/snapshot.hpp"
#include "server/watch/playback.hpp"
#include "tests/support/process.hpp"
#include "world/insight.hpp"

namespace skittish::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Format1 : public testing::Test {
  protected:
    /// "finished" ran for 80 s. "unfinished" was killed after 68 s of them, at tick 680.
    void take(const std::string& which) {
        released = read_file(source_folder() / ("tests/data/release-0.1.0-" + which + ".herd"));
        scratch.write("a.herd", released);
    }

    [[nodiscard]] std::string csv() const { return skittish({"export", herd, "-"}).out; }
    [[nodiscard]] std::string digest_of_csv() const { return run_tool({"sha256sum"}, csv()).out; }

    Scratch scratch;
    std::string herd = scratch.path("a.herd");
    std::string released;
};

// The digests are of what that release exported.
TEST_F(Format1, ExportsWhatTheReleaseExportedAndIsLeftAsItIs) {
    take("unfinished");
    EXPECT_THAT(digest_of_csv(),
                HasSubstr("a612749b5c75037bc0484829c465c8b64bf9a522c171992b0a23b1228100543a"));
    EXPECT_TRUE(read_file(herd) == released);
    take("finished");
    EXPECT_THAT(digest_of_csv(),
                HasSubstr("bb0536c523f1dfdd526c7fbc884f89062e1ba173902477576f078259a95b7a78"));
    EXPECT_EQ(skittish({"analyze", herd}).status, 0);
    EXPECT_THAT(skittish({"resume", herd, "--json"}).out,
                HasSubstr("d290ea474779ff2f769a861d71dda503"));
    EXPECT_TRUE(read_file(herd) == released);
}

TEST_F(Format1, GivesItsInputsNotesBirthsAndDeaths) {
    take("finished");
    const Recording recording(herd);
    EXPECT_EQ(recording.head().model_version, 2);
    EXPECT_THAT(recording.notes(), testing::Contains(testing::Pair("brains", "inline")));
    EXPECT_THAT(
        recording.inputs(0, 800),
        ElementsAre(Input{83, "set", {}, "weather.wind-speed=2"},
                    Input{123, "place", {}, "15 -5 person"}, Input{163, "drag", {14}, "18 -8"},
                    Input{243, "remove", {14}, ""}, Input{528, "place", {}, "20 12 wolf"}));
    EXPECT_THAT(recording.births(),
                ElementsAre(Births{0, {0, 3, "sheep"}}, Births{0, {3, 1, "wolf"}},
                            Births{0, {4, 1, "sheep"}}, Births{0, {5, 1, "person"}},
                            Births{0, {6, 4, "deer"}}, Births{0, {10, 4, "bee"}},
                            Births{123, {14, 1, "person"}}, Births{528, {15, 1, "wolf"}}));
    EXPECT_THAT(recording.deaths(), ElementsAre(Deaths{30, "", {0}}, Deaths{243, "removed", {14}}));
}

TEST_F(Format1, EachCheckpointKeepsItsHashAndGivesTheWorldOfItsFrame) {
    take("finished");
    Recording recording(herd);
    EXPECT_EQ(recording.checkpoint_at(600).hash, "e263867adb1c2d31212a1f0d444d02b4");
    Replay replay(recording);
    EXPECT_THAT(recording.checkpoint_ticks(), ElementsAre(0, 600, 800));
    for (const Tick tick : recording.checkpoint_ticks()) {
        Frame recorded = recording.frame_at(tick);
        recorded.drop_absent();
        EXPECT_EQ(frame_of(replay.at(tick)), recorded) << tick;
    }
    EXPECT_FALSE(replay.at(600).clouds().empty());

    // Another model may stray, but an animal that had lost its route or its place in the formation
    // would be metres off.
    const Frame simulated = frame_of(replay.at(610)).with_every_id();
    for (const Frame::Column column : {Frame::Column::x, Frame::Column::y, Frame::Column::z}) {
        for (AnimalId id = 0; id < simulated.size(); ++id) {
            if (simulated.is_absent(id)) continue;
            EXPECT_NEAR(simulated[column][id], recording.frame_at(610).with_every_id()[column][id],
                        1'000)
                << id;
        }
    }
}

TEST_F(Format1, TheInspectorShowsABrainAndWhomItRemembers) {
    take("unfinished");
    Playback playback(herd);
    playback.seek(62);
    const World* const world = playback.detail(1e9);
    ASSERT_NE(world, nullptr);
    constexpr AnimalId companion = 4;
    constexpr AnimalId feeder = 5;
    EXPECT_TRUE(insight_into(*world, companion));
    EXPECT_THAT(memories_of(*world, companion),
                testing::Contains(testing::Field(&Recollection::who, feeder)));
    EXPECT_TRUE(read_file(herd) == released);
}

TEST_F(Format1, ADamagedCheckpointIsNamed) {
    for (const auto& [sql, fault] :
         {std::pair("DELETE FROM arrays WHERE name = 'air.x'", "does not match its hash"),
          {"UPDATE arrays SET type = 'u0'", "no known type"}}) {
        take("finished");
        Database(herd).run_script(sql);
        EXPECT_THAT(skittish({"export", herd, "-"}).err, HasSubstr(fault));
    }
}

TEST_F(Format1, AnUnfinishedOneResumesWithAllThatItHeldAndRecordsTheSwitch) {
    take("unfinished");
    Database(herd).run_script("CREATE TABLE mine (a); INSERT INTO mine VALUES (1)");
    const std::string old_csv = csv();
    const Recording old(scratch.write("old.herd", released));
    const Outcome outcome = skittish({"resume", herd, "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(csv().starts_with(old_csv));

    const Recording recording(herd);
    EXPECT_EQ(recording.format().version, 2);
    EXPECT_EQ(recording.head().model_version, 2);
    EXPECT_THAT(recording.head().model_switches, ElementsAre(testing::Pair(680U, model_version)));
    EXPECT_EQ(recording.head().recipe, old.head().recipe);
    EXPECT_EQ(recording.inputs(0, 800), old.inputs(0, 800));
    EXPECT_EQ(recording.births(), old.births());
    EXPECT_THAT(recording.deaths(), testing::IsSupersetOf(old.deaths()));
    EXPECT_THAT(recording.checkpoint_ticks(), ElementsAre(0, 600, 680, 800));
    EXPECT_EQ(recording.checkpoint_at(600).hash, "87c7d087085a02a695bb9659466f0db2");
    EXPECT_TRUE(all_chunks(recording.checkpoint_at(600).chunks) ==
                all_chunks(old.checkpoint_at(600).chunks));
    EXPECT_TRUE(Database(herd).query("SELECT a FROM mine").next());
    Replay replay(recording);
    replay.at(799);
    EXPECT_EQ(nlohmann::json::parse(outcome.out)["hash"].get<std::string>(), replay.step().hash());
}

TEST_F(Format1, AReaderFollowsTheFileThroughItsConversion) {
    take("unfinished");
    Recording reader(herd);
    const Frame early = reader.frame_at(100);
    ASSERT_EQ(skittish({"resume", herd}).status, 0);
    EXPECT_EQ(reader.frame_at(0).tick, 0U);
    EXPECT_EQ(reader.frame_at(100), early);
    EXPECT_EQ(reader.frame_at(800), Recording(herd).frame_at(800));
}

TEST_F(Format1, AConversionThatIsNeverCommittedLeavesTheOldFormatWhole) {
    take("unfinished");
    const std::string old_csv = csv();
    {
        Resumption resumption(herd);
        Recorder recorder = resumption.carry_on();
        // So much that the new tables go to the disk, as a long recording's would.
        std::vector<std::uint32_t> noise(2'000'000);
        for (std::uint32_t last = 1; std::uint32_t& value : noise)
            value = last = last * 1'664'525U + 1'013'904'223U;
        Chunk filler;
        filler.put("noise", noise);
        recorder.add(StoredCheckpoint{680, "", source_of({filler})});
        // A kill now would leave these two files.
        scratch.write("killed.herd-wal", read_file(herd + "-wal"));
        EXPECT_GT(std::filesystem::file_size(herd + "-wal"), 4'000'000U);
        scratch.write("killed.herd", read_file(herd));
    }
    EXPECT_EQ(Recording(herd).format().version, 1);
    EXPECT_TRUE(csv() == old_csv);
    herd = scratch.path("killed.herd");
    EXPECT_TRUE(csv() == old_csv);
    EXPECT_EQ(skittish({"resume", herd}).status, 0);
}

TEST_F(Format1, IsSalvagedIntoTodaysFormat) {
    take("finished");
    const std::string old_csv = csv();
    Database(herd).run("UPDATE frames SET data = x'00' WHERE tick = 650");
    const std::string saved = scratch.path("saved.herd");
    EXPECT_THAT(skittish({"export", herd, saved, "--salvage"}).err,
                HasSubstr("saved its first 64 s"));
    EXPECT_TRUE(skittish({"export", saved, "-"}).out ==
                old_csv.substr(0, old_csv.find("\n65.0,") + 1));
    EXPECT_EQ(skittish({"resume", saved}).status, 0);
}

}  // namespace
}  // namespace skittish::test
