#include <gmock/gmock.h>

#include "common/maths/random.hpp"
#include "common/recording/recorder.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

/// Any values at all, the extremes included.
Frame some_frame(Tick tick, std::uint32_t animals) {
    Frame frame{.tick = tick};
    for (std::uint32_t column = 0; column < Frame::column_count; ++column) {
        for (std::uint32_t id = 0; id < animals; ++id) {
            const double chance = draw(column, Purpose::review, id, tick)[0];
            frame.columns.at(column).push_back(static_cast<std::int32_t>(chance * 0x1p32 - 0x1p31));
        }
    }
    frame[Frame::Column::action].assign(animals, 2);
    frame[Frame::Column::posture].assign(animals, 1);
    return frame;
}

class RecordingTest : public testing::Test {
  protected:
    void record(Tick frames) {
        Recorder recorder(path, head, false);
        for (Tick i = 0; i < frames; ++i) recorder.add(some_frame(3 * i, i < 40 ? 5 : 6));
        recorder.add(checkpoint);
        recorder.add(input);
        recorder.close();
    }

    [[nodiscard]] std::string error() const {
        return input_error_of([this] {
            Recording recording(path);
            for (Tick tick = 0; tick <= recording.last_tick(); ++tick) recording.frame_at(tick);
            recording.check_whole();
        });
    }

    Scratch scratch;
    std::string name = "a 'name'; --?%41#.herd";
    std::string path = scratch.path(name);
    RecordingHead head{1,
                       30,
                       10,
                       {"s.xml",
                        {{"a.b", "'); DROP TABLE run; --"}},
                        {{"s.xml", std::string("<\0>", 3)}, {"e", ""}}},
                       {{0, 5, "sheep"}, {5, 1, "wolf"}}};
    Checkpoint checkpoint{0, {{"a", {"u1", {std::byte{7}}}}, {"none", {"f4", {}}}}};
    Input input{4, "late", {1, 3}, ""};
};

TEST_F(RecordingTest, GivesBackExactlyWhatWasWrittenInAnyOrder) {
    record(100);
    Recording recording(path);
    EXPECT_EQ(recording.head(), head);
    EXPECT_TRUE(recording.closed());
    EXPECT_EQ(recording.last_tick(), 297U);
    for (const Tick tick : {0, 1, 200, 199, 89, 90, 91, 297, 120, 5000}) {
        const Tick i = std::min<Tick>(tick / 3, 99);
        EXPECT_EQ(recording.frame_at(tick), some_frame(3 * i, i < 40 ? 5 : 6)) << tick;
    }
    EXPECT_EQ(recording.checkpoint_at(0).arrays, checkpoint.arrays);
    EXPECT_EQ(recording.inputs(0, 5), std::vector{input});
    EXPECT_THAT(recording.inputs(0, 4), testing::IsEmpty());
}

TEST_F(RecordingTest, HoldsWhatWasCommittedAndNoMore) {
    Recorder recorder(path, head, false);
    recorder.add(some_frame(0, 5));
    recorder.commit();
    recorder.add(some_frame(3, 5));
    const Recording recording(path);
    EXPECT_FALSE(recording.closed());
    EXPECT_EQ(recording.last_tick(), 0U);
    recorder.commit();
    EXPECT_EQ(recording.last_tick(), 3U);
    // The file needs nothing beside it even now, in case a killed run's is copied alone.
    EXPECT_EQ(Recording(scratch.write("copy.herd", read_file(path))).last_tick(), 3U);
}

TEST_F(RecordingTest, IsOverwrittenOnlyOnRequest) {
    record(2);
    const std::string before = read_file(path);
    EXPECT_THAT(input_error_of([this] { Recorder(path, head, false); }), HasSubstr("--force"));
    EXPECT_EQ(read_file(path), before);
    Recorder(path, head, true).commit();
    EXPECT_EQ(read_file(path), before);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
    Recorder(path, head, true).publish();
    EXPECT_EQ(Recording(path).last_tick(), 0U);
}

TEST_F(RecordingTest, SaysWhatIsWrongWithABadFile) {
    record(100);
    const std::string whole = read_file(path);
    const auto after = [&](const char* sql) {
        scratch.write(name, whole);
        Database(path).run_script(sql);
        return error();
    };
    EXPECT_THAT(after("PRAGMA user_version = 2"), HasSubstr("format version 2"));
    EXPECT_THAT(after("PRAGMA application_id = 0"), HasSubstr("damaged: its header"));
    EXPECT_THAT(after("PRAGMA application_id = 0; DROP TABLE run"),
                HasSubstr("expected a Skittish recording"));
    EXPECT_THAT(after("UPDATE frames SET data = substr(data, 1, 50) WHERE tick = 30"),
                HasSubstr("damaged"));
    EXPECT_THAT(after("DELETE FROM arrays"), HasSubstr("does not match its hash"));
    EXPECT_THAT(after("UPDATE frames SET key = 1 WHERE tick = 33"),
                HasSubstr("out of place after 1 s"));
    EXPECT_THAT(after("DELETE FROM frames WHERE tick > 290"), HasSubstr("the list of frames"));
    EXPECT_THAT(after("UPDATE overrides SET value = 'x'"), HasSubstr("the stored scenario"));
    EXPECT_THAT(after("UPDATE animals SET kind = 'sheeq'"), HasSubstr("the list of animals"));
    EXPECT_THAT(after("UPDATE run SET tick_rate = 30.000000000000004"),
                HasSubstr("description of the run"));
    EXPECT_THAT(after("UPDATE inputs SET tick = 5"), HasSubstr("the list of inputs"));
    EXPECT_THAT(after("UPDATE arrays SET type = 'u0'"), HasSubstr("no known type"));
    EXPECT_EQ(after("CREATE TABLE mine (a); CREATE INDEX keys ON frames (key); VACUUM"),
              "(no error)");
    scratch.write(name, whole.substr(0, whole.size() / 2));
    EXPECT_THAT(error(), HasSubstr("cut short"));
    for (const std::string& bytes : {std::string("time,id\n0,1\n"), std::string()}) {
        scratch.write(name, bytes);
        EXPECT_THAT(error(), HasSubstr("Skittish recording"));
    }
}

}  // namespace
}  // namespace skittish::test
