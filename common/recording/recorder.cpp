#include "common/recording/recorder.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "common/os/process.hpp"
#include "common/recording/checksums.hpp"
#include "common/recording/compress.hpp"
#include "common/recording/schema.hpp"

namespace skittish {
namespace {

void write_head(Database& database, const RecordingHead& head) {
    database.run(fmt::format("PRAGMA application_id = {}", recording_application_id));
    database.run(fmt::format("PRAGMA user_version = {}", recording_version));
    create_missing_tables(database);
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
    namespace fs = std::filesystem;
    std::error_code absent;
    if (!fs::exists(fs::symlink_status(path, absent))) return;
    if (!fs::is_regular_file(path, absent)) {
        throw InputError({path},
                         "expected the name of a file to record to, but this is something else");
    }
    if (!overwrite) throw InputError({path}, "already exists; give --force to overwrite it");
    std::ignore = WriteLock::if_writable(path);
}

Recorder::Recorder(const std::string& path, const RecordingHead& head, bool overwrite) {
    check_destination(path, overwrite);
    file_ = std::make_unique<RecordingFile>(path, overwrite);
    defer(0, [head](Database& database) { write_head(database, head); });
    for (const AnimalRange& animals : head.animals) add(animals);
    for (const auto& [tick, version] : head.model_switches) switch_model(tick, version);
}

Recorder::Recorder(WriteLock lock, Recording& recording, Tick tick)
    : previous_(std::make_shared<const Frame>(recording.frame_at(tick))) {
    defer(0, [tick](Database& database) {
        create_missing_tables(database);
        database.run("DELETE FROM inputs WHERE tick >= ? AND kind IN (?, ?)", tick, Input::late,
                     Input::intents);
        // The commit works out every checksum afresh, for rows that have just been found sound.
        database.run_script("UPDATE run SET closed = 0; DELETE FROM notes; DELETE FROM checksums");
    });
    note(recording.notes());
    recording.release();
    file_ = std::make_unique<RecordingFile>(recording.path(), std::move(lock));
    attempt([this] {
        // Key frames then fall where they would have.
        Statement count = file_->database().query("SELECT count(*) FROM frames");
        frames_ = count.next() ? static_cast<std::uint64_t>(count.integer(0)) : 0;
    });
}

void Recorder::note(const Notes& notes) {
    defer(0, [notes](Database& database) {
        for (const auto& [name, value] : notes) {
            database.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, value);
            write_note_checksum(database, name);
        }
    });
}

void Recorder::switch_model(Tick tick, std::int64_t version) {
    defer(0, [tick, version](Database& database) {
        database.run("INSERT OR REPLACE INTO model_switches VALUES (?, ?)", tick, version);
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
        database.run("DELETE FROM arrays WHERE tick = ?", tick);
    });
    for (const auto& [name, array] : checkpoint.arrays) {
        Bytes data = compressed(array.bytes);
        const std::size_t size = data.size();
        defer(size, [tick, name, type = array.type, data = std::move(data)](Database& database) {
            database.run("INSERT INTO arrays VALUES (?, ?, ?, ?)", tick, name, type,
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

void Recorder::attempt(const std::function<void()>& step) {
    try {
        step();
    } catch (const DatabaseError& error) {
        std::string left;
        if (file_->holds_back()) left = "; the file that was there is left as it was";
        if (file_->published())
            left = "; what it holds is whole, and `skittish resume` carries on from there";
        throw std::runtime_error(
            fmt::format("{}: cannot write the recording: {}{}", path(), error.what(), left));
    }
}

void Recorder::write_waiting() {
    if (waiting_.empty()) return;
    Database& database = file_->database();
    database.run("BEGIN IMMEDIATE");
    for (const Write& write : waiting_) write(database);
    extend_checksums(database);
    database.run("COMMIT");
    waiting_.clear();
    waiting_bytes_ = 0;
}

void Recorder::commit_unpublished() {
    attempt([this] { write_waiting(); });
}

void Recorder::commit() {
    if (holds_back()) {
        commit_unpublished();
    } else {
        publish();
    }
}

void Recorder::publish() {
    attempt([this] {
        write_waiting();
        file_->publish();
    });
}

void Recorder::finish() {
    attempt([this] {
        write_waiting();
        file_->finish();
    });
}

void Recorder::close() {
    defer(0, [](Database& database) { database.run("UPDATE run SET closed = 1"); });
    finish();
}

}  // namespace skittish
