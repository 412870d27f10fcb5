#include <gmock/gmock.h>

#include "common/limits.hpp"
#include "common/maths/random.hpp"
#include "common/recording/frame_chunk.hpp"
#include "common/recording/recorder.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

/// Any values at all, the extremes included.
Frame some_frame(Tick tick, std::uint32_t animals) {
    Frame frame = Frame::of_absent(tick, animals);
    for (std::uint32_t column = 0; column < Frame::plain_columns; ++column) {
        for (std::uint32_t id = 0; id < animals; ++id) {
            const double chance = draw(column, Purpose::review, id, tick)[0];
            frame.columns.at(column)[id] = static_cast<std::int32_t>(chance * 0x1p32 - 0x1p31);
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
        recorder.add(StoredCheckpoint{0, "a hash", source_of(checkpoint)});
        recorder.add(deaths);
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
    std::vector<Chunk> checkpoint{{{{"a", {"u1", {std::byte{7}}}}, {"none", {"f4", {}}}}},
                                  {},
                                  {{{"a", {"u1", {std::byte{8}}}}}}};
    Deaths deaths{7, "caught", {2, 4}};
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
    EXPECT_EQ(recording.checkpoint_at(0).hash, "a hash");
    EXPECT_EQ(all_chunks(recording.checkpoint_at(0).chunks), checkpoint);
    EXPECT_EQ(recording.deaths(), std::vector{deaths});
    EXPECT_EQ(recording.inputs(0, 5), std::vector{input});
    EXPECT_THAT(recording.inputs(0, 4), testing::IsEmpty());
}

TEST_F(RecordingTest, TheAbsentTakeNoRoomAndMayComeBack) {
    constexpr std::uint32_t ever = 300'000;
    head.animals = {{0, ever, "sheep"}};
    std::vector<Frame> frames;
    Recorder recorder(path, head, false);
    for (Tick i = 0; i < 4; ++i) {
        const Frame values = some_frame(3 * i, 4);
        Frame frame = Frame::of_absent(3 * i, ever);
        const std::array<AnimalId, 4> ids{7 + i % 2, 9, 131'072, ever - 1};
        for (std::size_t k = 0; k < ids.size() && i != 2; ++k) {
            for (std::size_t c = 0; c < Frame::plain_columns; ++c)
                frame.columns.at(c)[ids.at(k)] = values.columns.at(c)[k];
        }
        frame[Frame::Column::x][100] = 5;  // of an animal that is absent
        recorder.add(frame);
        frame.drop_absent();
        frames.push_back(frame);
    }
    recorder.close();
    Recording recording(path);
    for (const Frame& frame : frames) EXPECT_TRUE(recording.frame_at(frame.tick) == frame);
    const Database database(path);
    Statement bytes = database.query(
        "SELECT sum(length(data)) FROM (SELECT data FROM frames UNION ALL SELECT data FROM "
        "frame_chunks)");
    ASSERT_TRUE(bytes.next());
    EXPECT_LT(bytes.integer(0), 1'000);
}

/// The animals of `frame` that a band has. Each changes its band at every other frame.
Frame band_of(Frame frame, std::size_t band, std::size_t bands) {
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < frame.size(); ++row) {
        if ((row / 2 + frame.tick / 6) % bands == band) rows.push_back(row);
    }
    frame.keep_rows(rows);
    return frame;
}

TEST_F(RecordingTest, BandsEncodeTheirOwnChunksOfAFrame) {
    {
        Recorder recorder(path, head, false);
        std::array<FrameEncoder, 4> bands;
        for (Tick tick = 0; tick < 120; tick += 3) {
            const bool key = recorder.next_is_key();
            recorder.add_frame(tick, [&, band = 0U]() mutable -> std::optional<Bytes> {
                if (band == bands.size()) return std::nullopt;
                const Frame own = band_of(some_frame(tick, 6), band, bands.size());
                return bands.at(band++).encode_next(own, key, 6).at(0);
            });
        }
        recorder.add(some_frame(120, 6));
        recorder.close();
    }
    for (Tick tick = 0; tick <= 120; tick += 3)
        EXPECT_EQ(Recording(path).frame_at(tick), some_frame(tick, 6)) << tick;

    const std::string whole = read_file(path);
    for (const auto& [sql, fault] :
         {std::pair("DELETE FROM frame_chunks WHERE tick = 30 AND chunk = 1", "is missing"),
          {"INSERT INTO frame_chunks SELECT 30, 9, data FROM frame_chunks WHERE tick = 30 AND "
           "chunk = 1",
           "twice"},
          {"UPDATE frame_chunks SET tick = 30, chunk = 9 WHERE tick = 33 AND chunk = 1",
           "of another frame"}}) {
        scratch.write(name, whole);
        Database(path).run_script(sql);
        EXPECT_THAT(error(), testing::AllOf(HasSubstr("the frame at 1 s"), HasSubstr(fault)));
    }
}

TEST(FrameChunks, AFrameTakesNoMemoryForTheIdsOfTheGone) {
    Frame frame = some_frame(0, 2);
    frame.next_id = limits::animals;
    frame.ids = {3, limits::animals - 1};
    EXPECT_EQ(frame_in(FrameEncoder().encode_next(frame, true)), frame);
    frame.next_id = limits::animals + 1;
    EXPECT_THROW(frame_in(FrameEncoder().encode_next(frame, true)), Malformed);
}

TEST_F(RecordingTest, KeepsEachBirthWithItsPedigree) {
    using enum Sex;
    head.animals.clear();
    const std::vector<Births> births{
        {0, {0, 2, "sheep"}, {{female, male}, {}, {}, {{"marker", {0.25F, -1}}}}},
        {0, {2, 1, "sheep"}},
        {2, {3, 2, "wolf"}},
        {3, {5, 1, "sheep"}, {{female}, {0}, {no_animal}, {{"marker", {0}}, {"speed", {2}}}}}};
    Recorder recorder(path, head, false);
    for (const Births& some : births) recorder.add(some);
    recorder.add(some_frame(0, 3));
    recorder.close();
    const Recording recording(path);
    EXPECT_EQ(recording.births(), births);
    EXPECT_EQ(recording.head().animals,
              (std::vector<AnimalRange>{{0, 3, "sheep"}, {3, 2, "wolf"}, {5, 1, "sheep"}}));
    const Bytes own_mother = encode(Pedigree{.mothers = {5}});
    EXPECT_THROW(decode_pedigree(own_mother, {5, 1, "sheep"}), Malformed);
    EXPECT_THROW(decode_pedigree(own_mother, {6, 2, "sheep"}), Malformed);
}

TEST_F(RecordingTest, CarryingOnForgetsTheBirthsAndDeathsThatWillComeAgain) {
    {
        Recorder recorder(path, head, false);
        recorder.add(some_frame(0, 6));
        recorder.add(some_frame(3, 6));
        recorder.add(Deaths{3, "caught", {1}});
        recorder.add(Deaths{4, "caught", {2}});
        recorder.add(Births{5, {6, 1, "sheep"}});
        recorder.commit();
    }
    Recording cut_short(path);
    Recorder(WriteLock(path), cut_short, 3).close();
    const Recording recording(path);
    EXPECT_THAT(recording.deaths(), testing::ElementsAre(Deaths{3, "caught", {1}}));
    EXPECT_EQ(recording.head().animal_count(), 6U);
}

TEST_F(RecordingTest, ALargeCheckpointGoesToTheDiskAsItComesButCountsOnlyOnceCommitted) {
    Recorder recorder(path, head, false);
    recorder.add(some_frame(0, 5));
    recorder.commit();
    Chunk chunk;
    for (const auto& column : some_frame(0, 20'000).columns)
        chunk.put(std::to_string(chunk.arrays.size()), column);
    constexpr std::size_t chunks = 30;
    recorder.add_checkpoint(0, "a hash", [&](const ChunkSink& sink) {
        for (std::size_t i = 0; i < chunks; ++i) sink(chunk);
    });
    EXPECT_GT(std::filesystem::file_size(path + "-wal"), recorder.waiting_bytes() / 2);
    const Recording recording(path);
    EXPECT_THAT(recording.checkpoint_ticks(), testing::IsEmpty());
    recorder.commit();
    EXPECT_TRUE(all_chunks(recording.checkpoint_at(0).chunks) == std::vector(chunks, chunk));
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
    EXPECT_THAT(after("PRAGMA user_version = 3"), HasSubstr("format version 3"));
    EXPECT_THAT(after("PRAGMA user_version = 1"), HasSubstr("damaged: its header"));
    EXPECT_THAT(after("PRAGMA application_id = 0"), HasSubstr("damaged: its header"));
    EXPECT_THAT(after("PRAGMA application_id = 0; DROP TABLE run"),
                HasSubstr("expected a Skittish recording"));
    EXPECT_THAT(after("UPDATE frames SET data = substr(data, 1, 50) WHERE tick = 30"),
                HasSubstr("damaged"));
    for (const char* const sql :
         {"DELETE FROM arrays WHERE chunk = 2", "UPDATE arrays SET chunk = 1 WHERE chunk = 2",
          "UPDATE arrays SET type = 'u2'", "UPDATE arrays SET name = 'b' WHERE name = 'a'",
          "UPDATE arrays SET data = (SELECT data FROM arrays WHERE chunk = 2) WHERE name = 'a'",
          "UPDATE checkpoints SET hash = 'a hasp'", "UPDATE checkpoints SET chunks = 4"})
        EXPECT_THAT(after(sql), HasSubstr("the checkpoint of tick 0")) << sql;
    EXPECT_THAT(after("UPDATE checkpoints SET tick = 3; UPDATE arrays SET tick = 3"),
                HasSubstr("the checkpoint of tick 3"));
    EXPECT_THAT(after("UPDATE deaths SET tick = 8"), HasSubstr("the list of deaths"));
    EXPECT_THAT(after("UPDATE animals SET tick = 1"), HasSubstr("the list of animals"));
    EXPECT_THAT(after("UPDATE frames SET key = 1 WHERE tick = 33"),
                HasSubstr("out of place after 1 s"));
    EXPECT_THAT(after("DELETE FROM frames WHERE tick > 290"), HasSubstr("the list of frames"));
    EXPECT_THAT(after("UPDATE overrides SET value = 'x'"), HasSubstr("the stored scenario"));
    EXPECT_THAT(after("UPDATE animals SET kind = 'sheeq'"), HasSubstr("the list of animals"));
    EXPECT_THAT(after("UPDATE run SET tick_rate = 30.000000000000004"),
                HasSubstr("description of the run"));
    EXPECT_THAT(after("UPDATE inputs SET tick = 5"), HasSubstr("the list of inputs"));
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
