#include "common/recording/recorder.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "common/os/process.hpp"
#include "common/recording/compress.hpp"

namespace skittish {
namespace {

namespace fs = std::filesystem;

/// Seeking decodes at most this many frames.
constexpr std::uint64_t frames_per_key = 30;

constexpr const char* schema = R"sql(
CREATE TABLE run (written_by TEXT NOT NULL, model_version INTEGER NOT NULL, tick_rate REAL NOT NULL,
                  record_rate REAL NOT NULL, scenario TEXT NOT NULL, closed INTEGER NOT NULL);
CREATE TABLE files (name TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE overrides (position INTEGER PRIMARY KEY, path TEXT NOT NULL, value TEXT NOT NULL);
CREATE TABLE animals (first_id INTEGER PRIMARY KEY, count INTEGER NOT NULL, kind TEXT NOT NULL);
CREATE TABLE frames (tick INTEGER PRIMARY KEY, key INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE checkpoints (tick INTEGER PRIMARY KEY, hash TEXT NOT NULL);
CREATE TABLE arrays (tick INTEGER NOT NULL, name TEXT NOT NULL, type TEXT NOT NULL,
                     data BLOB NOT NULL, PRIMARY KEY (tick, name));
CREATE TABLE inputs (position INTEGER PRIMARY KEY, tick INTEGER NOT NULL, kind TEXT NOT NULL,
                     animals BLOB NOT NULL, text TEXT NOT NULL);
CREATE INDEX inputs_by_tick ON inputs (tick);
)sql";

WriteLock create(const std::string& path, bool overwrite) {
    Recorder::check_destination(path, overwrite);
    std::error_code absent;
    if (overwrite) fs::remove(path, absent);
    // "x" fails if the file exists, so of two runs that start together only one gets it.
    std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "wxe"), std::fclose);
    if (!file) {
        throw InputError({path},
                         "cannot create the recording: " + std::generic_category().message(errno));
    }
    file.reset();
    // An earlier run's journal would be rolled back into the new file.
    fs::remove(path + "-journal", absent);
    return WriteLock(path);
}

void write_head(Database& database, const RecordingHead& head) {
    database.run(fmt::format("PRAGMA application_id = {}", recording_application_id));
    database.run(fmt::format("PRAGMA user_version = {}", recording_version));
    database.run_script(schema);
    database.run("INSERT INTO run VALUES (?, ?, ?, ?, ?, 0)", product_version(), head.model_version,
                 head.tick_rate_hz, head.record_rate_hz, head.recipe.scenario);
    for (const auto& [name, bytes] : head.recipe.files) {
        database.run("INSERT INTO files VALUES (?, ?)", name, bytes_of(bytes));
    }
    for (const auto& [path, value] : head.recipe.overrides) {
        database.run("INSERT INTO overrides VALUES (NULL, ?, ?)", path, value);
    }
}

}  // namespace

void Recorder::check_destination(const std::string& path, bool overwrite) {
    std::error_code absent;
    if (!fs::exists(fs::symlink_status(path, absent))) return;
    if (!fs::is_regular_file(path, absent)) {
        throw InputError({path},
                         "expected the name of a file to record to, but this is something else");
    }
    if (!overwrite) throw InputError({path}, "already exists; give --force to overwrite it");
    WriteLock::check_free(path);
}

Recorder::Recorder(std::string path, const RecordingHead& head, bool overwrite)
    : path_(std::move(path)), lock_(create(path_, overwrite)), database_(path_) {
    defer(0, [head](Database& database) { write_head(database, head); });
    for (const AnimalRange& animals : head.animals) add(animals);
}

Recorder::Recorder(std::string path, WriteLock lock, Recording& recording, Tick tick)
    : path_(std::move(path)),
      lock_(std::move(lock)),
      database_(path_),
      has_head_(true),
      previous_(std::make_shared<const Frame>(recording.frame_at(tick))) {
    // Key frames then fall where they would have.
    Statement count = database_.query("SELECT count(*) FROM frames");
    frames_ = count.next() ? static_cast<std::uint64_t>(count.integer(0)) : 0;
    defer(0, [tick](Database& database) {
        database.run("DELETE FROM inputs WHERE tick >= ? AND kind IN (?, ?)", tick, Input::late,
                     Input::intents);
        database.run("UPDATE run SET closed = 0");
    });
}

void Recorder::note(const Notes& notes) {
    defer(0, [notes](Database& database) {
        database.run(
            "CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value TEXT NOT NULL)");
        for (const auto& [name, value] : notes)
            database.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, value);
    });
}

void Recorder::add(const AnimalRange& animals) {
    defer(0, [animals](Database& database) {
        database.run("INSERT INTO animals VALUES (?, ?, ?)", animals.first, animals.count,
                     animals.kind);
    });
}

void Recorder::defer(std::size_t bytes, Write write) {
    constexpr std::size_t overhead = 128;
    waiting_bytes_ += bytes + overhead;
    waiting_.push_back(std::move(write));
}

void Recorder::add(Frame frame) {
    // A large frame is packed on a thread of its own while the world goes on, one at a time.
    constexpr std::size_t worth_a_thread = 2'000;
    const bool key = frames_++ % frames_per_key == 0;
    const auto taken = std::make_shared<const Frame>(std::move(frame));
    const auto base = std::exchange(previous_, taken);
    const std::size_t last_size = packing_.valid() ? packing_.get().size() : 0;
    packing_ =
        std::async(taken->size() < worth_a_thread ? std::launch::deferred : std::launch::async,
                   [frames = std::pair(taken, base), key]() mutable {
                       // The task outlives its work, and must not keep the frames so long.
                       const auto [now, before] = std::move(frames);
                       return key ? encode(*now, {}) : encode(*now, *before);
                   });
    defer(last_size, [tick = taken->tick, key, packed = packing_](Database& database) {
        database.run("INSERT INTO frames VALUES (?, ?, ?)", tick, key ? 1U : 0U,
                     ByteView(packed.get()));
    });
}

void Recorder::add(const Checkpoint& checkpoint) {
    const Tick tick = checkpoint.tick;
    defer(0, [tick, hash = checkpoint.hash()](Database& database) {
        database.run("INSERT OR REPLACE INTO checkpoints VALUES (?, ?)", tick, hash);
    });
    for (const auto& [name, array] : checkpoint.arrays) {
        Bytes data = compressed(array.bytes);
        const std::size_t size = data.size();
        defer(size, [tick, name, type = array.type, data = std::move(data)](Database& database) {
            database.run("INSERT OR REPLACE INTO arrays VALUES (?, ?, ?, ?)", tick, name, type,
                         ByteView(data));
        });
    }
}

void Recorder::add(const Input& input) {
    Bytes ids = compressed(std::as_bytes(std::span(input.animals)));
    if (input.kind == Input::intents) {
        Bytes data = compressed(bytes_of(input.text));
        const std::size_t size = ids.size() + data.size();
        defer(size, [tick = input.tick, ids = std::move(ids),
                     data = std::move(data)](Database& database) {
            database.run("INSERT INTO inputs VALUES (NULL, ?, ?, ?, ?)", tick, Input::intents,
                         ByteView(ids), ByteView(data));
        });
        return;
    }
    const std::size_t size = ids.size() + input.text.size();
    defer(size, [tick = input.tick, kind = input.kind, text = input.text,
                 ids = std::move(ids)](Database& database) {
        database.run("INSERT INTO inputs VALUES (NULL, ?, ?, ?, ?)", tick, kind, ByteView(ids),
                     text);
    });
}

void Recorder::commit() {
    if (waiting_.empty()) return;
    try {
        database_.run("BEGIN IMMEDIATE");
        for (const Write& write : waiting_) write(database_);
        database_.run("COMMIT");
    } catch (const DatabaseError& error) {
        std::error_code absent;
        if (!has_head_) fs::remove(path_, absent);
        throw std::runtime_error(fmt::format(
            "{}: cannot write the recording: {}{}", path_, error.what(),
            has_head_ ? "; what it holds is whole, and `skittish resume` carries on from there"
                      : ""));
    }
    has_head_ = true;
    waiting_.clear();
    waiting_bytes_ = 0;
}

void Recorder::close() {
    defer(0, [](Database& database) { database.run("UPDATE run SET closed = 1"); });
    commit();
}

}  // namespace skittish
