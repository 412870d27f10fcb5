// A good recording with some of its values damaged, played and simulated again as a viewer would.
#include <fmt/core.h>

#include "common/os/log.hpp"
#include "common/recording/compress.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/files.hpp"
#include "world/inputs/interventions.hpp"
#include "world/run/taping.hpp"
#include "world/watch/playback.hpp"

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

struct Cell {
    std::string table;
    std::string column;
    std::int64_t row;
    bool packed;
    Bytes plain;
};

/// A short run with a little of everything, and each value that is stored in it.
struct GoodRecording {
    std::string bytes;
    std::vector<Cell> cells;

    GoodRecording() {
        const test::Scratch scratch;
        const std::string path = scratch.path("good.herd");
        record(path);
        play_recording(path);
        bytes = test::read_file(path);
        const Database database(path);
        const auto add = [&](const std::string& table, const std::string& column, bool packed,
                             const std::string& where) {
            for (Statement rows = database.query(
                     fmt::format("SELECT rowid, {} FROM {} {}", column, table, where));
                 rows.next();) {
                const ByteView stored = rows.blob(1);
                cells.push_back(
                    {table, column, rows.integer(0), packed,
                     packed ? decompressed(stored) : Bytes(stored.begin(), stored.end())});
            }
        };
        add("frames", "data", true, "");
        add("arrays", "data", true, "WHERE tick = 12");
        add("inputs", "animals", true, "");
        for (const auto& [table, column] : {std::pair("inputs", "text"),
                                            {"inputs", "kind"},
                                            {"inputs", "tick"},
                                            {"frames", "tick"},
                                            {"frames", "key"},
                                            {"checkpoints", "tick"},
                                            {"animals", "first_id"},
                                            {"animals", "count"},
                                            {"animals", "kind"},
                                            {"run", "tick_rate"},
                                            {"run", "record_rate"},
                                            {"run", "scenario"}})
            add(table, column, false, "");
    }

    static void record(const std::string& path) {
        World world(small_scenario());
        Taping taping(world, path, 10, false);
        for (const Input& input :
             {intervention::place("person", {1, 1}), intervention::deed(3, "shout"),
              intervention::drag(3, {2, 2}), intervention::set("weather.wind-speed", "2")}) {
            world.apply(input);
            taping.add(input);
            for (int tick = 0; tick < 3; ++tick) {
                world.step();
                taping.follow(0);
            }
        }
        taping.close();
    }
};

const GoodRecording& good_recording() {
    static const GoodRecording good;
    return good;
}

/// An input that starts with "F" damages the file's own bytes instead.
void run_recording(std::string_view input) {
    static const test::Scratch scratch;
    log::be_quiet();
    const GoodRecording& good = good_recording();
    const bool raw = input.starts_with('F');
    const Patches patches(input.substr(std::min<std::size_t>(input.size(), 1)));
    const ByteView whole = std::as_bytes(std::span(good.bytes));
    Bytes file(whole.begin(), whole.end());
    if (raw) patches.apply(0, file);
    const std::string path = scratch.write("input.herd", std::string(text_of(file)));
    try {
        for (std::size_t i = 0; i < good.cells.size() && !raw; ++i) {
            Cell cell = good.cells[i];
            if (!patches.apply(i, cell.plain)) continue;
            Database database(path);
            database.run_script("PRAGMA synchronous = OFF");
            const std::string sql =
                fmt::format("UPDATE {} SET {} = ? WHERE rowid = ?", cell.table, cell.column);
            if (cell.packed) {
                database.run(sql, ByteView(compressed(cell.plain)), cell.row);
            } else {
                database.run(sql, text_of(cell.plain), cell.row);
            }
        }
    } catch (const DatabaseError&) {
        return;  // SQLite itself would not store it
    }

    try {
        play_recording(path);
    } catch (const InputError&) {
        return;
    }
}

std::vector<std::string> recording_seeds() {
    std::vector<std::string> seeds = Patches::seeds(good_recording().cells.size(), "V");
    seeds.push_back(Patches::seeds(1, "F").front());
    return seeds;
}

}  // namespace

Target recording_target() { return {"recording", run_recording, recording_seeds}; }

}  // namespace skittish::fuzz
