#include "common/recording/parts.hpp"
#include "common/file_kinds.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <utility>

#include "common/limits.hpp"
#include "common/recording/checksums.hpp"
#include "common/recording/compress.hpp"
#include "common/recording/format_1.hpp"
#include "common/recording/recording_file.hpp"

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

/// Null if the tables are those of no format.
const Format* format_by_tables(const Database& database) {
    for (const Format* const format : {&current_format(), &format_1()}) {
        if (has_schema(database, format->schema)) return format;
    }
    return nullptr;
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
    const Format* const format = format_by_tables(database);
    const bool has_tables = format != nullptr;
    if (!marked && !has_tables)
        throw InputError({path}, "expected a Skittish recording, as written by --out");
    if (version > recording_version && !(tolerant && has_tables)) {
        throw InputError({path}, fmt::format("this recording has format version {}, and this "
                                             "Skittish reads up to {}; it needs a newer one, or "
                                             "its header is damaged",
                                             version, recording_version));
    }
    if (tolerant) return;
    if (!marked || version < 1 || (has_tables && version != format->version))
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
        AnimalRange range = range_in(row);
        if (!animals.empty() && animals.back().kind == range.kind) {
            animals.back().count += range.count;
        } else {
            animals.push_back(std::move(range));
        }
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

}  // namespace

Database open(const std::string& path, bool tolerant) {
    refuse_xml(path, "a recording");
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

const Format& format_of(const std::string& path, const Database& database) {
    return *guarded(path, [&] {
        if (const Format* const format = format_by_tables(database)) return format;
        const bool first = pragma_value(database, "PRAGMA user_version") == format_1().version;
        return first ? &format_1() : &current_format();
    });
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

Frame read_frame(const Database& database, const Format& format, const RecordingHead& head,
                 Tick tick, const Frame* before) {
    return reading(fmt::format("the frame at {:.10g} s", tick / head.tick_rate_hz), [&] {
        const bool is_key = before == nullptr;
        Statement row =
            database.query("SELECT tick, key, data FROM frames WHERE tick > ? ORDER BY tick",
                           is_key ? std::int64_t{tick} - 1 : std::int64_t{before->tick});
        if (!row.next() || row.integer(0) != tick) throw Malformed("it is missing");
        const Frame nothing;
        Frame frame = format.read_frame(database, tick, row.blob(2), is_key ? nothing : *before);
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

StoredCheckpoint open_checkpoint(const std::string& path, const Database& database,
                                 const Format& format, Tick tick) {
    const auto named = [path,
                        part = fmt::format("the checkpoint of tick {}", tick)](const auto& read) {
        return guarded(path, [&] { return reading(part, read); });
    };
    StoredCheckpoint checkpoint = named([&] { return format.open_checkpoint(database, tick); });
    checkpoint.chunks = [named, chunks = std::move(checkpoint.chunks)] { return named(chunks); };
    return checkpoint;
}

void check_chunks(const StoredCheckpoint& checkpoint) {
    while (checkpoint.chunks()) {
    }
}

std::vector<Input> read_inputs(const Database& database, Tick from, Tick until, bool of_thinking) {
    return reading("the list of inputs", [&] {
        std::vector<Input> inputs;
        Statement row = database.query(
            "SELECT tick, kind, animals, text FROM inputs WHERE tick >= ? AND tick < ? "
            "AND (? OR kind NOT IN (?, ?)) ORDER BY tick, position",
            from, until, of_thinking ? 1U : 0U, Input::late, Input::intents);
        while (row.next()) {
            Input input{tick_in(row), row.text(1), ids_in(row, 2), row.text(3)};
            if (input.kind == Input::intents) input.text = text_of(decompressed(row.blob(3)));
            inputs.push_back(std::move(input));
        }
        return inputs;
    });
}

std::vector<Births> read_births(const Database& database, const Format& format) {
    return reading("the list of animals", [&] {
        const Statement snapshot = database.snapshot();
        std::ignore = read_animals(database);
        return format.read_births(database);
    });
}

std::vector<Deaths> read_deaths(const Database& database, const Format& format) {
    return reading("the list of deaths", [&] {
        const Statement snapshot = database.snapshot();
        expect_checksum(database, "deaths");
        return format.read_deaths(database);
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
