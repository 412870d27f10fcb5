// What `export` and `resume` make of a damaged recording.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include <ranges>

#include "common/maths/random.hpp"
#include "server/run/run_recorder.hpp"
#include "tests/support/process.hpp"
#include "tests/support/worlds.hpp"
#include "world/inputs/records.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

class DamageTest : public testing::Test {
  protected:
    /// A run of 75 s that was watched and then killed at 70 s, so it has two checkpoints.
    void record_killed_run() {
        World world(shipped("meadow", {"herd.count=3", "scenario.duration=75"}));
        {
            RunRecorder run_recorder(world, herd, 2, false, {{"brains", "inline"}});
            const std::map<Tick, Input> script{
                {30, record_of(input::Place{"person", {1, 1}})},
                {90, record_of(input::Set{"weather.wind-speed", "4"})},
                {1'900, record_of(input::Drag{{4}, {9, 9}})}};
            while (world.tick() < 2'100) {
                if (const auto due = script.find(world.tick()); due != script.end()) {
                    Input input = due->second;
                    input.tick = world.tick();
                    world.apply(input);
                    run_recorder.add(input);
                }
                world.step();
                run_recorder.follow(0);
            }
            run_recorder.commit();
        }
        take_as_sound(read_file(herd));
    }

    void take_as_sound(const std::string& bytes) {
        sound = bytes;
        scratch.write("a.herd", sound);
        sound_csv = skittish({"export", herd, "-"}).out;
        sound_hash = nlohmann::json::parse(skittish({"resume", herd, "--json"}).out)["hash"];
        finished_csv = skittish({"export", herd, "-"}).out;
        scratch.write("a.herd", sound);
    }

    void take_first_releases_file() {
        take_as_sound(read_file(source_folder() / "tests/data/release-0.1.0-killed.herd"));
    }

    void flip(std::size_t bit) const {
        std::string bytes = sound;
        bytes.at(bit / 8) = static_cast<char>(bytes.at(bit / 8) ^ (1 << (bit % 8)));
        scratch.write("a.herd", bytes);
    }

    void edit(const char* sql) const { Database(herd).run_script(sql); }

    /// Whether it was refused as damaged. If it was not, it must have succeeded.
    static bool is_named(const Outcome& outcome) {
        EXPECT_THAT(
            outcome.err,
            testing::Not(testing::ContainsRegex("malformed|orrupt|SQL|[Zz]std|buffer|Src size")));
        if (outcome.status == 0) return false;
        EXPECT_EQ(outcome.status, 2) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr("damaged"));
        return true;
    }

    /// Whether either command named the damage.
    [[nodiscard]] bool expect_right_or_named(std::size_t bit) const {
        SCOPED_TRACE(fmt::format("bit {} of byte {}", bit % 8, bit / 8));
        flip(bit);
        const Outcome exported = skittish({"export", herd, "-"});
        const bool export_named = is_named(exported);
        EXPECT_TRUE(exported.out == (export_named ? "" : sound_csv));
        if (export_named) expect_only_true_rows(skittish({"export", herd, "-", "--salvage"}));

        const Outcome resumed = skittish({"resume", herd, "--json", "--brains", "inline"});
        if (is_named(resumed)) return true;
        EXPECT_EQ(nlohmann::json::parse(resumed.out)["hash"], sound_hash);
        EXPECT_TRUE(skittish({"export", herd, "-"}).out == finished_csv);
        return export_named;
    }

    void expect_only_true_rows(const Outcome& salvaged) const {
        if (is_named(salvaged)) return;
        std::size_t at = 0;
        for (const auto line : std::views::split(salvaged.out, '\n'))
            at = sound_csv.find(std::string(line.begin(), line.end()), at);
        EXPECT_NE(at, std::string::npos);
    }

    Scratch scratch;
    std::string herd = scratch.path("a.herd");
    std::string sound;
    std::string sound_csv;
    std::string sound_hash;
    std::string finished_csv;
};

// SKITTISH_FLIPS=1000 runs the whole experiment.
TEST_F(DamageTest, EachFlippedBitGivesTheRightResultOrIsNamed) {
    record_killed_run();
    const char* const asked = secure_getenv("SKITTISH_FLIPS");
    const int flips = asked != nullptr ? std::stoi(asked) : 60;
    int named = 0;
    for (int i = 0; i < flips; ++i) {
        const double chance = draw(8, Purpose::review, i, 0)[0];
        named += expect_right_or_named(
                     static_cast<std::size_t>(chance * 8 * static_cast<double>(sound.size())))
                     ? 1
                     : 0;
    }
    fmt::print("of {} flips in {} bytes, {} were named as damage\n", flips, sound.size(), named);
    EXPECT_GT(named, flips / 5);
}

TEST_F(DamageTest, SoDoesEachInTheFirstPage) {
    record_killed_run();
    // The signature, page size, versions, page count, free list, encoding and our own two numbers.
    for (const std::size_t byte : {0, 16, 18, 19, 20, 31, 35, 39, 47, 55, 59, 63, 71})
        std::ignore = expect_right_or_named(8 * byte + 1);
    // SQLite does not mind a capital letter in the name of a table.
    std::ignore = expect_right_or_named(8 * (sound.find("tablechecksums") + 5) + 5);
}

TEST_F(DamageTest, AFlipInTheScenarioDoesNotResumeAsAnotherWorld) {
    record_killed_run();
    flip(8 * (sound.find("wind-speed=\"") + 12));
    const std::string damaged = read_file(herd);
    EXPECT_THAT(skittish({"resume", herd}).err, HasSubstr("damaged: the stored scenario"));
    EXPECT_TRUE(read_file(herd) == damaged);
    EXPECT_TRUE(skittish({"export", herd, "-", "--salvage"}).out == sound_csv);
    EXPECT_THAT(skittish({"export", herd, scratch.path("b.herd"), "--salvage"}).err,
                HasSubstr("saved only as a .csv"));
}

TEST_F(DamageTest, ADamagedNoteIsNamedAndIgnored) {
    record_killed_run();
    edit("UPDATE notes SET value = 'inlind' WHERE name = 'brains'");
    const Outcome outcome = skittish({"resume", herd, "--json"});
    EXPECT_THAT(outcome.err, HasSubstr("note \"brains\" is damaged"));
    EXPECT_THAT(outcome.out, HasSubstr(sound_hash));
}

TEST_F(DamageTest, ALostFrameStopsEveryCommandAndTheRestIsSalvaged) {
    record_killed_run();
    edit("UPDATE frames SET tick = tick + 65536 WHERE tick = 1950");
    for (const std::vector<std::string>& words :
         {std::vector<std::string>{"export", herd, "-"}, {"analyze", herd}, {"resume", herd}})
        EXPECT_THAT(skittish(words).err, HasSubstr("missing or out of place after 64.5 s"));

    const std::string saved = scratch.path("saved.herd");
    EXPECT_THAT(skittish({"export", herd, saved, "--salvage"}).err,
                HasSubstr("saved its first 64.5 s"));
    EXPECT_THAT(skittish({"resume", saved, "--json"}).out, HasSubstr(sound_hash));
    EXPECT_TRUE(skittish({"export", saved, "-"}).out == finished_csv);
}

TEST_F(DamageTest, SalvageGoesOnFromTheNextKeyFrame) {
    record_killed_run();
    edit("UPDATE frames SET data = substr(data, 1, 20) WHERE tick = 600");
    const Outcome outcome = skittish({"export", herd, "-", "--salvage"});
    EXPECT_THAT(outcome.err, HasSubstr("the frames after 19.5 s and before 30.0 s are lost"));
    EXPECT_TRUE(outcome.out == sound_csv.substr(0, sound_csv.find("\n20.0,")) +
                                   sound_csv.substr(sound_csv.find("\n30.0,")));
}

TEST_F(DamageTest, SalvageMendsDamagedCheckpoints) {
    record_killed_run();
    edit("UPDATE arrays SET data = x'00' WHERE chunk = 0");
    const std::string saved = scratch.path("saved.herd");
    EXPECT_THAT(skittish({"export", herd, saved, "--salvage"}).err,
                HasSubstr("the checkpoint of tick 0"));
    EXPECT_THAT(skittish({"resume", saved, "--json"}).out, HasSubstr(sound_hash));
}

TEST_F(DamageTest, SalvageKeepsEachDeathOnceOrSaysThatTheyAreLost) {
    ASSERT_EQ(skittish({"run", "hunt", "--brains", "inline", "--out", herd}).status, 0);
    const std::vector<Deaths> deaths = Recording(herd).deaths();
    ASSERT_FALSE(deaths.empty());
    EXPECT_EQ(deaths.front().cause, "caught");
    const Tick shown = Recording(herd).tick_after(deaths.front().tick - 1).value_or(0);
    const AnimalId caught = deaths.front().animals.at(0);
    EXPECT_EQ(Recording(herd).frame_at(shown)[Frame::Column::posture][caught],
              index(Posture::dead));
    EXPECT_NE(Recording(herd).frame_at(shown - 1)[Frame::Column::posture][caught],
              index(Posture::dead));

    const std::string whole = read_file(herd);
    const std::string saved = scratch.path("saved.herd");
    for (const Tick lost : {shown, shown + 3}) {
        scratch.write("a.herd", whole);
        Database(herd).run("DELETE FROM frames WHERE tick = ?", lost);
        ASSERT_EQ(skittish({"export", herd, saved, "--salvage", "--force"}).status, 0);
        EXPECT_EQ(Recording(saved).deaths().size(), lost == shown ? 0U : 1U);
        ASSERT_EQ(skittish({"resume", saved}).status, 0);
        EXPECT_EQ(Recording(saved).deaths(), deaths);
    }
    edit("UPDATE deaths SET cause = 'taught'");
    EXPECT_THAT(skittish({"export", herd, saved, "--salvage", "--force"}).err,
                HasSubstr("its list of deaths is lost"));
}

TEST_F(DamageTest, SalvageReadsAFileThatIsCutShort) {
    ASSERT_EQ(
        skittish({"run", "meadow", "--duration", "50", "--brains", "inline", "--out", herd}).status,
        0);
    const std::string csv = skittish({"export", herd, "-"}).out;
    std::filesystem::resize_file(herd, std::filesystem::file_size(herd) * 3 / 4);
    EXPECT_THAT(skittish({"export", herd, "-"}).err, HasSubstr("damaged: it is cut short"));
    const std::string saved = skittish({"export", herd, "-", "--salvage"}).out;
    EXPECT_TRUE(csv.starts_with(saved));
    EXPECT_GT(saved.size(), csv.size() / 2);
}

TEST_F(DamageTest, ARecordingWithNoChecksumsIsCheckedAgainstItself) {
    take_first_releases_file();
    for (const char* const sql :
         {"UPDATE frames SET tick = 125 WHERE tick = 60",
          "UPDATE frames SET key = 1 WHERE tick = 60", "UPDATE frames SET key = 0 WHERE tick = 90",
          "UPDATE animals SET kind = 'sheeq'", "UPDATE animals SET kind = 'wolf'",
          "UPDATE run SET tick_rate = 29.99999", "UPDATE run SET model_version = 0",
          "UPDATE arrays SET name = name || 'x'"}) {
        SCOPED_TRACE(sql);
        scratch.write("a.herd", sound);
        edit(sql);
        EXPECT_TRUE(is_named(skittish({"export", herd, "-"})));
        EXPECT_TRUE(is_named(skittish({"resume", herd})));
    }
    scratch.write("a.herd", sound);
    edit("INSERT INTO overrides VALUES (NULL, 'scenario.seed', '3')");
    EXPECT_THAT(skittish({"resume", herd}).err, HasSubstr("damaged"));
}

}  // namespace
}  // namespace skittish::test
