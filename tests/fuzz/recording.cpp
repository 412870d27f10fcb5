// A good recording with some of its values damaged. Every input is decoded and simulated in memory.
// A file costs a hundred times as much, so only some inputs are also written to one, and then
// played, checked and salvaged.
#include <fmt/core.h>

#include <utility>

#include "common/os/log.hpp"
#include "common/recording/checksums.hpp"
#include "common/recording/compress.hpp"
#include "common/recording/format.hpp"
#include "common/recording/frame_chunk.hpp"
#include "common/recording/salvage.hpp"
#include "server/run/run_recorder.hpp"
#include "server/watch/playback.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"
#include "world/inputs/records.hpp"

namespace skittish::fuzz {
namespace {

/// As a viewer would, and then on from the end, as `resume` would.
void play_recording(const std::string& path) {
    Playback playback(path);
    for (const double time_s : {0.0, 0.3, 0.4}) {
        playback.seek(time_s);
        std::ignore = playback.moment();
        std::ignore = playback.detail(0.05);
    }
    const World* const last = playback.detail(0.05);
    if (last == nullptr) return;
    World ahead = *last;
    for (int tick = 0; tick < 7; ++tick) ahead.step();
}

void salvage_and_check(const std::string& path) {
    const Salvage salvage(path);
    salvage.frames([](const Frame& frame, bool /*after_loss*/) { return frame.tick < 12; });
    Recording(path).check_whole();
}

/// As they would be in a file that was made to do harm.
void mend_checksums(Database& database) {
    database.run("DELETE FROM checksums WHERE part NOT LIKE 'notes/%'");
    extend_checksums(database);
    for (Statement stored = database.query("SELECT tick, hash, chunks FROM checkpoints");
         stored.next();) {
        const auto tick = static_cast<Tick>(stored.integer(0));
        std::uint64_t sum = 0;
        for (Statement row = database.query(
                 "SELECT chunk, name, type, data, rowid FROM arrays WHERE tick = ?", tick);
             row.next();) {
            const std::uint64_t checksum =
                array_checksum(tick, static_cast<std::uint32_t>(row.integer(0)), row.text(1),
                               row.text(2), row.blob(3));
            sum += checksum;
            database.run("UPDATE arrays SET checksum = ? WHERE rowid = ?",
                         static_cast<std::int64_t>(checksum), row.integer(4));
        }
        sum = checkpoint_checksum(tick, stored.text(1),
                                  static_cast<std::uint32_t>(stored.integer(2)), sum);
        database.run("UPDATE checkpoints SET checksum = ? WHERE tick = ?",
                     static_cast<std::int64_t>(sum), tick);
    }
}

struct Cell {
    std::string table;
    std::string column;
    std::int64_t row;
    std::string name;   ///< of an array
    std::size_t chunk;  ///< of an array
    bool packed;
    Bytes plain;
};

/// A short run with a little of everything, and each value that is stored in it.
struct GoodRecording {
    World world{small_scenario()};  ///< as it ends
    std::vector<Chunk> checkpoint;
    Frame first_frame;
    std::vector<Input> inputs;
    std::string bytes;
    std::vector<Cell> cells;

    GoodRecording() {
        const test::Scratch scratch;
        const std::string path = scratch.path("good.herd");
        record(path);
        play_recording(path);
        salvage_and_check(path);
        bytes = test::read_file(path);
        checkpoint = test::chunks_of(world);
        first_frame = Recording(path).frame_at(0);
        inputs = Recording(path).inputs(0, world.tick());
        const Database database(path);
        const auto add = [&](const std::string& table, const std::string& column, bool packed) {
            const bool arrays = table == "arrays";
            for (Statement rows = database.query(fmt::format(
                     "SELECT rowid, {}, {} FROM {} {}", column, arrays ? "name, chunk" : "'', 0",
                     table, arrays ? "WHERE tick = 12" : ""));
                 rows.next();) {
                const ByteView stored = rows.blob(1);
                if (packed && stored.empty()) continue;
                cells.push_back(
                    {table, column, rows.integer(0), rows.text(2),
                     static_cast<std::size_t>(rows.integer(3)), packed,
                     packed ? decompressed(stored) : Bytes(stored.begin(), stored.end())});
            }
        };
        add("frames", "data", true);
        add("arrays", "data", true);
        add("inputs", "animals", true);
        add("deaths", "animals", true);
        add("animals", "pedigree", true);
        for (const auto& [table, column] : {std::pair("inputs", "text"),
                                            {"inputs", "kind"},
                                            {"inputs", "tick"},
                                            {"frames", "tick"},
                                            {"frames", "key"},
                                            {"checkpoints", "tick"},
                                            {"animals", "first_id"},
                                            {"animals", "count"},
                                            {"animals", "kind"},
                                            {"animals", "tick"},
                                            {"deaths", "tick"},
                                            {"checkpoints", "chunks"},
                                            {"run", "tick_rate"},
                                            {"run", "record_rate"},
                                            {"run", "scenario"}})
            add(table, column, false);
    }

    void record(const std::string& path) {
        RunRecorder run_recorder(world, path, 10, false);
        for (Input input :
             {record_of(input::Place{"person", {1, 1}}),
              record_of(input::StartDeed{{3}, Deed::shout}), record_of(input::Drag{{3}, {2, 2}}),
              record_of(input::Set{"weather.wind-speed", "2"})}) {
            input.tick = world.tick();
            world.apply(input);
            run_recorder.add(input);
            for (int tick = 0; tick < 3; ++tick) {
                world.step();
                run_recorder.follow(0);
            }
        }
        run_recorder.close();
        // Nobody dies so soon, and no founder has a pedigree yet.
        Database database(path);
        database.run("INSERT INTO deaths VALUES (NULL, 5, 'caught', ?)",
                     ByteView(compressed(Bytes(sizeof(AnimalId)))));
        const Pedigree pedigree{{Sex::male}, {0}, {1}, {{"marker", {0.5F}}}};
        database.run("UPDATE animals SET pedigree = ? WHERE first_id = 3",
                     ByteView(encode(pedigree)));
        mend_checksums(database);
    }
};

const GoodRecording& good_recording() {
    static const GoodRecording good;
    return good;
}

std::vector<Cell> damaged_cells(const Patches& patches) {
    const std::vector<Cell>& cells = good_recording().cells;
    std::vector<Cell> damaged;
    for (const std::size_t i : patches.numbers()) {
        if (i < cells.size()) patches.apply(i, damaged.emplace_back(cells[i]).plain);
    }
    return damaged;
}

void damage_input(Input& input, const Cell& cell) {
    if (cell.column == "kind") input.kind = text_of(cell.plain);
    if (cell.column == "text") input.text = text_of(cell.plain);
    if (cell.column != "animals") return;
    input.animals.resize(cell.plain.size() / sizeof(AnimalId));
    ByteReader(cell.plain).get_all(std::span(input.animals));
}

void decode_frame(const Cell& cell, const Frame& before) {
    FrameDecoder decoder(before);
    decoder.add(compressed(cell.plain));
    std::ignore = decoder.finish();
}

/// Copying a world costs more than simulating, so one is kept and mended.
class Workbench {
  public:
    /// Decodes the damaged frames, and simulates on from the damaged checkpoint and inputs.
    void run(const std::vector<Cell>& damaged) {
        std::vector<Chunk> checkpoint;
        std::map<std::int64_t, Input> inputs;
        for (const Cell& cell : damaged) {
            if (cell.table == "frames" && cell.packed) decode_frame(cell, good_->first_frame);
            if (cell.column == "pedigree")
                std::ignore = decode_pedigree(compressed(cell.plain), {3, 1, "person"});
            if (cell.table == "arrays") {
                if (checkpoint.empty()) checkpoint = good_->checkpoint;
                checkpoint.at(cell.chunk).arrays.at(cell.name).bytes = cell.plain;
            }
            if (cell.table != "inputs") continue;
            const Input& sound = good_->inputs.at(static_cast<std::size_t>(cell.row - 1));
            damage_input(inputs.try_emplace(cell.row, sound).first->second, cell);
        }
        if (checkpoint.empty() && inputs.empty()) return;
        if (checkpoint.empty()) checkpoint = good_->checkpoint;
        // Restoring undoes everything but an input.
        if (std::exchange(took_input_, false)) world_ = good_->world;
        world_.restore(good_->world.tick(), source_of(std::move(checkpoint)), {});
        for (const auto& [row, input] : inputs) {
            world_.apply(input);
            took_input_ = true;
        }
        // Every sense has its turn at the checkpoint's tick, and the next tick uses what that did.
        world_.step();
        world_.step();
    }

  private:
    const GoodRecording* good_ = &good_recording();
    World world_ = good_->world;
    bool took_input_ = false;
};

void store_cells(const std::string& path, const std::vector<Cell>& damaged) {
    Database database(path);
    database.run_script("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; BEGIN");
    for (const Cell& cell : damaged) {
        const std::string sql =
            fmt::format("UPDATE {} SET {} = ? WHERE rowid = ?", cell.table, cell.column);
        if (cell.packed) {
            database.run(sql, ByteView(compressed(cell.plain)), cell.row);
        } else {
            database.run(sql, text_of(cell.plain), cell.row);
        }
    }
    mend_checksums(database);
    database.run("COMMIT");
}

/// With `raw`, the patches are for the file's own bytes instead, a page at a time.
void run_from_file(const Patches& patches, bool raw) {
    static const test::Scratch scratch;
    constexpr std::size_t page_bytes = 4'096;
    const ByteView whole = bytes_of(good_recording().bytes);
    std::string file;
    for (std::size_t page = 0; page * page_bytes < whole.size(); ++page) {
        const ByteView sound = whole.subspan(page * page_bytes, page_bytes);
        Bytes bytes(sound.begin(), sound.end());
        if (raw) patches.apply(page, bytes);
        file += text_of(bytes);
    }
    const std::string path = scratch.write("input.herd", file);
    try {
        if (!raw) store_cells(path, damaged_cells(patches));
    } catch (const DatabaseError&) {
        return;  // SQLite itself would not store it
    }
    for (const auto read : {play_recording, salvage_and_check}) {
        try {
            read(path);
        } catch (const InputError&) {
            continue;
        }
    }
}

/// It goes by a hash, which the fuzzer cannot steer toward the slow way.
bool goes_to_a_file(std::string_view input) {
    return std::hash<std::string_view>{}(input) % 500 == 0;
}

void run_recording(std::string_view input) {
    log::be_quiet();
    const Patches patches(input.substr(std::min<std::size_t>(input.size(), 1)));
    if (goes_to_a_file(input)) run_from_file(patches, !input.empty() && input.front() % 2 == 0);
    try {
        static Workbench workbench;
        workbench.run(damaged_cells(patches));
    } catch (const InputError&) {
        return;
    } catch (const Malformed&) {
        return;
    }
}

std::vector<std::string> recording_seeds() {
    std::vector<std::string> seeds = Patches::seeds(good_recording().cells.size(), "1");
    std::ranges::copy(Patches::seeds(good_recording().bytes.size() / 4'096, "0"),
                      std::back_inserter(seeds));
    // Two bytes at the end are too few for a patch, and are chosen to take each seed to a file.
    for (std::string& seed : seeds) {
        const std::string patch = seed;
        for (int tail = 0; !goes_to_a_file(seed); ++tail)
            seed = patch + static_cast<char>(tail) + static_cast<char>(tail >> 8);
    }
    return seeds;
}

}  // namespace

Target recording_target() { return {"recording", run_recording, recording_seeds}; }

}  // namespace skittish::fuzz
