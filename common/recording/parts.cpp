#include "common/recording/parts.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <utility>

#include "common/limits.hpp"
#include "common/recording/checksums.hpp"
#include "common/recording/compress.hpp"
#include "common/recording/recording_file.hpp"
#include "common/recording/schema.hpp"

namespace skittish::parts {
namespace {

using Cause = DatabaseError::Cause;

/// Runs `read`, and names `part` in any fault that it finds.
template <class Read>
auto reading(const std::string& part, const Read& read) {
    try {
        return read();
    } catch (const Malformed& error) {
        throw Malformed(fmt::format("{} cannot be read, since {}", part, error.what()));
    } catch (const DatabaseError& error) {
        if (error.cause() != Cause::content) throw;
        throw Malformed(part + " cannot be read, since the file is broken there");
    }
}

void expect_checksum(const Database& database, std::string_view table) {
    if (!matches_checksum(database, table)) throw Malformed("it does not match its checksum");
}

void expect_ok(const Database& database, std::string_view check) {
    Statement verdict = database.query(check);
    if (!verdict.next() || verdict.text(0) != "ok")
        throw Malformed("the file's pages do not fit together");
}

std::int64_t pragma_value(const Database& database, std::string_view pragma) {
    Statement row = database.query(pragma);
    return row.next() ? row.integer(0) : 0;
}

Tick tick_in(const Statement& row) {
    if (!std::in_range<Tick>(row.integer(0))) throw Malformed("a tick is out of range");
    return static_cast<Tick>(row.integer(0));
}

Database open_as(const std::string& path, Database::Access access, bool tolerant) {
    Database database(path, access);
    // SQLite reads a file that is cut short, or has a broken schema, only with this setting.
    if (tolerant) database.run_script("PRAGMA writable_schema = ON");
    database.run_script(
        "PRAGMA query_only = ON; PRAGMA cell_size_check = ON; PRAGMA busy_timeout = 5000;"
        "PRAGMA schema_version");
    return database;
}

/// A killed run leaves its file in a mode that needs a journal, which a read-only folder forbids.
Database open_anywhere(const std::string& path, bool tolerant) {
    try {
        return open_as(path, Database::Access::shared, tolerant);
    } catch (const DatabaseError& error) {
        const auto folder = std::filesystem::canonical(path).parent_path();
        const bool read_only =
            access(path.c_str(), R_OK) == 0 &&
            (access(path.c_str(), W_OK) != 0 || access(folder.c_str(), W_OK) != 0);
        if (!read_only || (error.cause() != Cause::read_only && error.cause() != Cause::system))
            throw;
    }
    if (const auto journal = journal_of(path)) {
        throw InputError(
            {path}, fmt::format("its run was cut short and left the journal {}, which cannot be "
                                "applied where it is read-only; copy both files to a folder of "
                                "your own",
                                *journal));
    }
    return open_as(path, Database::Access::immutable, tolerant);
}

void check_format(const std::string& path, const Database& database, bool tolerant) {
    const bool marked = pragma_value(database, "PRAGMA application_id") == recording_application_id;
    const std::int64_t version = pragma_value(database, "PRAGMA user_version");
    const bool has_tables = has_sound_schema(database);
    if (!marked && !has_tables)
        throw InputError({path}, "expected a Skittish recording, as written by --out");
    if (version > recording_version && !(tolerant && has_tables)) {
        throw InputError({path}, fmt::format("this recording has format version {}, and this "
                                             "Skittish reads up to {}; it needs a newer one, or "
                                             "its header is damaged",
                                             version, recording_version));
    }
    if (tolerant) return;
    if (!marked || version < 1)
        throw DamagedRecording(path, "its header is not that of a Skittish recording");
    if (!has_tables) throw DamagedRecording(path, "its tables are not those of a recording");
}

std::vector<AnimalRange> read_animals(const Database& database) {
    expect_checksum(database, "animals");
    std::vector<AnimalRange> animals;
    std::int64_t total = 0;
    for (Statement row =
             database.query("SELECT first_id, count, kind FROM animals ORDER BY first_id");
         row.next();) {
        if (row.integer(0) != total || row.integer(1) < 0 ||
            row.integer(1) > limits::animals - total) {
            throw Malformed("it has a gap");
        }
        animals.push_back({static_cast<AnimalId>(total), static_cast<std::uint32_t>(row.integer(1)),
                           row.text(2)});
        total += row.integer(1);
    }
    return animals;
}

RecordingHead read_run(const Database& database) {
    expect_checksum(database, "run");
    Statement run =
        database.query("SELECT model_version, tick_rate, record_rate, scenario FROM run");
    if (!run.next()) throw Malformed("it is missing");
    RecordingHead head{run.integer(0), run.real(1), run.real(2), {.scenario = run.text(3)}};
    if (head.tick_rate_hz < 1 || head.tick_rate_hz > limits::tick_rate_hz ||
        head.record_rate_hz <= 0 || head.record_rate_hz > head.tick_rate_hz)
        throw Malformed("its rates are impossible");
    if (!head.is_of_a_run() && database.query("SELECT 1 FROM checkpoints").next())
        throw Malformed("it names no model");
    if (!database.has_table("model_switches")) return head;
    expect_checksum(database, "model_switches");
    for (Statement row = database.query("SELECT tick, model_version FROM model_switches");
         row.next();)
        head.model_switches[tick_in(row)] = row.integer(1);
    return head;
}

/// The state hash leaves out an array's type, but no flipped bit turns one of these into another.
bool is_array_type(std::string_view type) {
    return type.size() == 2 && std::string_view("fiu").find(type[0]) != std::string_view::npos &&
           std::string_view("1248").find(type[1]) != std::string_view::npos;
}

}  // namespace

Database open(const std::string& path, bool tolerant) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent))
        throw InputError({path}, "expected a recording, but there is no such file");
    try {
        Database database = open_anywhere(path, tolerant);
        check_format(path, database, tolerant);
        return database;
    } catch (const DatabaseError& error) {
        if (error.cause() == Cause::not_a_database) {
            throw InputError({path},
                             "expected a Skittish recording, but this is another kind of file, or "
                             "its header is damaged");
        }
        if (error.cause() == Cause::content)
            throw DamagedRecording(path, "it is cut short, or its first page is broken");
        throw InputError({path}, fmt::format("cannot read the recording: {}", error.what()));
    }
}

RecordingHead read_head(const Database& database) {
    RecordingHead head = reading("the description of the run", [&] { return read_run(database); });
    head.animals = reading("the list of animals", [&] { return read_animals(database); });
    return head;
}

void read_recipe(const Database& database, Recipe& recipe) {
    reading("the stored scenario", [&] {
        expect_checksum(database, "files");
        expect_checksum(database, "overrides");
        for (Statement row = database.query("SELECT path, value FROM overrides ORDER BY position");
             row.next();)
            recipe.overrides.push_back({row.text(0), row.text(1)});
        for (Statement row = database.query("SELECT name, data FROM files"); row.next();)
            recipe.files.emplace(row.text(0), row.text(1));
    });
}

Notes read_notes(const Database& database, std::vector<std::string>& damaged) {
    return reading("the table of notes", [&] {
        Notes notes;
        if (!database.has_table("notes")) return notes;
        for (Statement row = database.query("SELECT name, value FROM notes"); row.next();) {
            if (note_matches_checksum(database, row.text(0))) {
                notes.emplace(row.text(0), row.text(1));
            } else {
                damaged.push_back(row.text(0));
            }
        }
        return notes;
    });
}

void list_frames(const Database& database, const RecordingHead& head, std::vector<Tick>& ticks) {
    reading("the list of frames", [&] {
        const auto last = [&] { return ticks.empty() ? -1 : std::int64_t{ticks.back()}; };
        for (Statement row = database.query(
                 "SELECT tick, key FROM frames WHERE tick > ? ORDER BY tick", last());
             row.next();) {
            const Tick tick = tick_in(row);
            // A run's frames come at a steady rate, so a tick says which frame it must be.
            const bool due =
                head.is_of_a_run()
                    ? std::cmp_equal(times_due(tick, head.record_rate_hz, head.tick_rate_hz),
                                     ticks.size())
                    : tick > last();
            if (!due || row.integer(1) != (ticks.size() % frames_per_key == 0 ? 1 : 0)) {
                throw Malformed(fmt::format(
                    "a frame is missing or out of place after {:.10g} s",
                    static_cast<double>(std::max<std::int64_t>(last(), 0)) / head.tick_rate_hz));
            }
            ticks.push_back(tick);
        }
    });
}

Frame read_frame(const Database& database, const RecordingHead& head, Tick tick,
                 const Frame* before) {
    return reading(fmt::format("the frame at {:.10g} s", tick / head.tick_rate_hz), [&] {
        const bool is_key = before == nullptr;
        Statement row =
            database.query("SELECT tick, key, data FROM frames WHERE tick > ? ORDER BY tick",
                           is_key ? std::int64_t{tick} - 1 : std::int64_t{before->tick});
        if (!row.next() || row.integer(0) != tick) throw Malformed("it is missing");
        const Frame nothing;
        Frame frame = decode(row.blob(2), is_key ? nothing : *before);
        if (frame.tick != tick || row.integer(1) != (is_key ? 1 : 0))
            throw Malformed("it is out of place");
        return frame;
    });
}

std::vector<Tick> list_checkpoints(const Database& database) {
    return reading("the list of checkpoints", [&] {
        std::vector<Tick> ticks;
        for (Statement row = database.query("SELECT tick FROM checkpoints ORDER BY tick");
             row.next();)
            ticks.push_back(tick_in(row));
        return ticks;
    });
}

Checkpoint read_checkpoint(const Database& database, Tick tick) {
    return reading(fmt::format("the checkpoint of tick {}", tick), [&] {
        Statement stored = database.query("SELECT hash FROM checkpoints WHERE tick = ?", tick);
        if (!stored.next()) throw Malformed("it is missing");
        Checkpoint checkpoint{.tick = tick, .arrays = {}};
        for (Statement row =
                 database.query("SELECT name, type, data FROM arrays WHERE tick = ?", tick);
             row.next();) {
            if (!is_array_type(row.text(1))) throw Malformed("an array is of no known type");
            checkpoint.arrays[row.text(0)] = {row.text(1), decompressed(row.blob(2))};
        }
        if (stored.text(0) != checkpoint.hash()) throw Malformed("it does not match its hash");
        return checkpoint;
    });
}

std::vector<Input> read_inputs(const Database& database, Tick from, Tick until, bool of_thinking) {
    return reading("the list of inputs", [&] {
        std::vector<Input> inputs;
        Statement row = database.query(
            "SELECT tick, kind, animals, text FROM inputs WHERE tick >= ? AND tick < ? "
            "AND (? OR kind NOT IN (?, ?)) ORDER BY tick, position",
            from, until, of_thinking ? 1U : 0U, Input::late, Input::intents);
        while (row.next()) {
            const Bytes ids = decompressed(row.blob(2));
            Input input{tick_in(row), row.text(1),
                        std::vector<AnimalId>(ids.size() / sizeof(AnimalId)), row.text(3)};
            ByteReader(ids).get_all(std::span(input.animals));
            if (input.kind == Input::intents) input.text = text_of(decompressed(row.blob(3)));
            inputs.push_back(std::move(input));
        }
        return inputs;
    });
}

void check_frame_list(const Database& database) {
    reading("the list of frames", [&] {
        expect_checksum(database, "frames");
        // With no checksum, only SQLite can tell that the last rows are lost.
        if (!database.has_table("checksums")) expect_ok(database, "PRAGMA quick_check(frames)");
    });
}

void check_inputs(const Database& database) {
    reading("the list of inputs", [&] {
        expect_checksum(database, "inputs");
        expect_ok(database, "PRAGMA integrity_check(inputs)");
        if (database.has_table("checksums")) return;
        for (Statement row = database.query("SELECT kind, animals, text FROM inputs");
             row.next();) {
            std::ignore = decompressed(row.blob(1));
            if (row.text(0) == Input::intents) std::ignore = decompressed(row.blob(2));
        }
    });
}

void check_structure(const Database& database) { expect_ok(database, "PRAGMA integrity_check(1)"); }

}  // namespace skittish::parts
