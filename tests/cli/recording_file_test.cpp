// A recording among other programs: readers, read-only folders, and commands that would replace it.
#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "common/recording/recording.hpp"
#include "server/replay.hpp"
#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Holds a query open, as a notebook does between two cells.
struct OpenQuery {
    explicit OpenQuery(const std::string& path) : database(path), query(database.snapshot()) {}

    Database database;
    Statement query;
};

class RecordingFileTest : public testing::Test {
  protected:
    using Words = std::vector<std::string>;

    [[nodiscard]] Words hunt_to_file(const Words& more = {}) const {
        Words words{program_folder() / "skittish",
                    "run",
                    "hunt",
                    "--duration",
                    "20",
                    "--brains",
                    "inline",
                    "--json",
                    "--out",
                    herd};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    static std::string hash_in(const Outcome& outcome) {
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out)["hash"];
    }

    static std::string usual_hash() {
        return hash_in(
            skittish({"run", "hunt", "--duration", "20", "--brains", "inline", "--json"}));
    }

    void cut_short_by(int signal) const {
        Process run(hunt_to_file({"--speed", "2"}));
        std::ignore = run.address();
        ASSERT_TRUE(eventually([&] { return Recording(herd).last_tick() > 0; }));
        run.signal(signal);
        run.finish();
    }

    [[nodiscard]] Words files() const {
        Words names;
        for (const auto& entry : std::filesystem::directory_iterator(scratch.path()))
            names.push_back(entry.path().filename());
        return names;
    }

    /// Runs `skittish` with the folder and its files read-only, even to root.
    [[nodiscard]] Outcome with_read_only_folder(Words words) const {
        words.insert(words.begin(), program_folder() / "skittish");
        if (geteuid() == 0)
            words.insert(words.begin(), {"setpriv", "--bounding-set=-dac_override"});
        Process({"chmod", "-R", "a-w", scratch.path()}).finish();
        Outcome outcome = Process(words).finish();
        Process({"chmod", "-R", "u+w", scratch.path()}).finish();
        return outcome;
    }

    void expect_one_whole_file() const {
        EXPECT_THAT(files(), ElementsAre("a.herd"));
        // Bytes 18 and 19 are 2 if SQLite needs to write beside the file in order to read it.
        EXPECT_EQ(read_file(herd).substr(18, 2), "\1\1");
        const Outcome exported = with_read_only_folder({"export", herd, "-"});
        EXPECT_EQ(exported.err, "");
        EXPECT_THAT(exported.out, HasSubstr("\n20.0,37,wolf,"));
    }

    Scratch scratch;
    std::string herd = scratch.path("a.herd");
};

TEST_F(RecordingFileTest, ARunEndsAsUsualWhileAReadIsHeldOpenThroughout) {
    Process run(hunt_to_file({"--speed", "10"}));
    std::ignore = run.address();
    {
        const OpenQuery reader(herd);
        ASSERT_FALSE(reader.database.query("SELECT 1 FROM run WHERE closed").next());
        EXPECT_EQ(hash_in(run.finish(25)), usual_hash());
        EXPECT_THAT(files(), ElementsAre("a.herd"));
        EXPECT_FALSE(reader.database.query("SELECT 1 FROM run WHERE closed").next());
    }
    expect_one_whole_file();
}

TEST_F(RecordingFileTest, SoDoesAResumedRun) {
    for (const int signal : {SIGINT, SIGKILL}) {
        std::filesystem::remove(herd);
        cut_short_by(signal);
        {
            const OpenQuery reader(herd);
            EXPECT_EQ(hash_in(Process({"skittish", "resume", herd, "--json"}).finish(25)),
                      usual_hash());
        }
        expect_one_whole_file();
    }
}

TEST_F(RecordingFileTest, AReaderThatLeavesInMidRunTakesNothingWithIt) {
    cut_short_by(SIGINT);
    std::optional<OpenQuery> reader(herd);
    Process resumed({"skittish", "resume", herd, "--json", "--speed", "10"});
    std::ignore = resumed.address();
    reader.reset();
    EXPECT_EQ(hash_in(resumed.finish()), usual_hash());
    expect_one_whole_file();
}

TEST_F(RecordingFileTest, ALockedFileIsCalledLocked) {
    hash_in(Process(hunt_to_file()).finish());
    Database writer(herd);
    writer.run("BEGIN EXCLUSIVE");
    const Outcome outcome = skittish({"export", herd, "-"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.err, herd + ": cannot read the recording: it is locked by another program\n");
}

TEST_F(RecordingFileTest, AKilledRunsFileOpensReadOnlyButDoesNotResumeThere) {
    cut_short_by(SIGKILL);
    const Outcome with_log = with_read_only_folder({"export", herd, "-"});
    EXPECT_EQ(with_log.status, 0) << with_log.err;
    std::ignore = Recording(herd);
    ASSERT_THAT(files(), ElementsAre("a.herd"));
    EXPECT_EQ(with_read_only_folder({"export", herd, "-"}).out, with_log.out);
    EXPECT_EQ(with_read_only_folder({"resume", herd}).err,
              herd + ": cannot write the recording: it is read-only\n");
}

TEST_F(RecordingFileTest, AJournalThatCannotBeAppliedIsNamed) {
    const Scratch elsewhere;
    hash_in(Process(hunt_to_file()).finish());
    const std::string whole = skittish({"export", herd, "-"}).out;
    // A copy that is taken in the middle of a commit is what a killed writer leaves.
    const std::string original = elsewhere.write("b.herd", read_file(herd));
    Database writer(original);
    writer.run_script("PRAGMA cache_size = 1; BEGIN; DELETE FROM frames");
    scratch.write("a.herd-journal", read_file(original + "-journal"));
    scratch.write("a.herd", read_file(original));
    EXPECT_THAT(
        with_read_only_folder({"export", herd, "-"}).err,
        testing::AllOf(HasSubstr("a.herd-journal, which cannot be applied where it is read-only"),
                       Not(HasSubstr("damaged"))));
    EXPECT_EQ(skittish({"export", herd, "-"}).out, whole);
}

TEST_F(RecordingFileTest, ForceKeepsTheOldRecordingUntilTheNewOneIsSound) {
    hash_in(Process(hunt_to_file()).finish());
    const std::string old = read_file(herd);
    const auto expect_kept = [&](const Outcome& outcome, const std::string& cause) {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_TRUE(read_file(herd) == old) << cause;
        EXPECT_THAT(files(), ElementsAre("a.herd"));
    };
    expect_kept(skittish({"world", "meadow", "--wait", "0.2", "--out", herd, "--force"}),
                "no brain joined");

    Words limited = hunt_to_file({"--force"});
    limited.insert(limited.begin(), {"prlimit", "--fsize=5000"});
    expect_kept(Process(limited).finish(), "the file that was there is left as it was");

    Process waiting({"skittish", "world", "meadow", "--out", herd, "--force"});
    std::ignore = waiting.address();
    waiting.signal(SIGINT);
    expect_kept(waiting.finish(), "stopped before its first tick");

    const OpenQuery reader(herd);
    EXPECT_EQ(skittish({"run", "meadow", "--duration", "1", "--out", herd, "--force"}).status, 0);
    EXPECT_EQ(Recording(herd).last_tick(), 30U);
}

TEST_F(RecordingFileTest, ExportReplacesAFileOnlyWithForce) {
    hash_in(Process(hunt_to_file()).finish());
    for (const std::string name : {"field.csv", "field.glb"}) {
        const std::string out = scratch.write(name, "a summer's work");
        const Outcome refused = skittish({"export", herd, out});
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr("already exists; give --force"));
        EXPECT_EQ(read_file(out), "a summer's work");
        EXPECT_EQ(skittish({"export", herd, out, "--force"}).status, 0);
        EXPECT_GT(read_file(out).size(), 100'000U);
    }
}

// Skittish 0.1.0 made this file, with model 2, and was killed at tick 120 of 240.
TEST_F(RecordingFileTest, ARecordingOfTheFirstReleaseExportsAndResumes) {
    scratch.write("a.herd", read_file(source_folder() / "tests/data/release-0.1.0-killed.herd"));
    const std::string before = skittish({"export", herd, "-"}).out;
    // This is the digest of what that release exported.
    EXPECT_THAT(run_tool({"sha256sum"}, before).out,
                HasSubstr("2664f27d4e3520f0607e72f574e1ab608460f2a359ecb7ac784a71ac9007e1da"));
    const OpenQuery reader(herd);
    const std::string hash = hash_in(skittish({"resume", herd, "--json"}));
    EXPECT_THAT(skittish({"export", herd, "-"}).out, testing::StartsWith(before));
    const Recording recording(herd);
    EXPECT_TRUE(recording.has_checksums());
    EXPECT_EQ(recording.last_tick(), 240U);
    Replay replay(recording);
    replay.at(239);
    EXPECT_EQ(replay.step().hash(), hash);
}

TEST_F(RecordingFileTest, ARunResumedUnderAnotherModelRecordsTheSwitch) {
    scratch.write("a.herd", read_file(source_folder() / "tests/data/release-0.1.0-killed.herd"));
    Database(herd).run("UPDATE run SET model_version = 1");
    EXPECT_THAT(skittish({"resume", herd}).err, HasSubstr("may differ"));
    const Recording recording(herd);
    EXPECT_EQ(recording.head().model_version, 1);
    EXPECT_THAT(recording.head().model_switches, ElementsAre(testing::Pair(120U, model_version)));
    EXPECT_EQ(recording.head().model_at(119), 1);
    // What the new model simulated can be simulated again exactly.
    EXPECT_EQ(recording.checkpoint_before(239), 120U);
}

}  // namespace
}  // namespace skittish::test
