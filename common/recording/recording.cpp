#include "common/recording/recording.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <limits>
#include <utility>

#include "common/limits.hpp"
#include "common/recording/compress.hpp"

namespace skittish {
namespace {

Database open_recording(const std::string& path) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent)) {
        throw InputError({path}, "expected a recording, but there is no such file");
    }
    try {
        Database database(path);
        database.run_script("PRAGMA query_only = ON");
        return database;
    } catch (const DatabaseError& error) {
        throw InputError({path}, fmt::format("cannot open the recording: {}", error.what()));
    }
}

}  // namespace

template <class Read>
auto Recording::guarded(const Read& read) const {
    try {
        return read();
    } catch (const DatabaseError& error) {
        throw InputError({path_}, fmt::format("expected a whole Skittish recording, but this is "
                                              "another kind of file, cut short or damaged ({})",
                                              error.what()));
    } catch (const Malformed& error) {
        throw InputError({path_}, fmt::format("the recording is damaged: {}", error.what()));
    }
}

Recording::Recording(std::string path) : path_(std::move(path)), database_(open_recording(path_)) {
    guarded([this] {
        check_format();
        read_head();
    });
}

void Recording::check_format() const {
    Statement row = database_.query("SELECT * FROM pragma_application_id, pragma_user_version");
    if (!row.next() || row.integer(0) != recording_application_id) {
        throw InputError({path_}, "expected a Skittish recording, as written by --out");
    }
    if (row.integer(1) > recording_version) {
        throw InputError({path_}, fmt::format("this recording has format version {}, and this "
                                              "Skittish reads up to {}; use a newer one",
                                              row.integer(1), recording_version));
    }
}

void Recording::read_head() {
    Statement run =
        database_.query("SELECT model_version, tick_rate, record_rate, scenario, closed FROM run");
    if (!run.next()) throw Malformed("it describes no run");
    head_ = {run.integer(0), run.real(1), run.real(2), {run.text(3), {}, {}}, {}};
    closed_ = run.integer(4) != 0;
    if (head_.tick_rate_hz < 1 || head_.tick_rate_hz > limits::tick_rate_hz) {
        throw Malformed("its tick rate is impossible");
    }
    for (Statement row = database_.query("SELECT path, value FROM overrides ORDER BY position");
         row.next();) {
        head_.recipe.overrides.push_back({row.text(0), row.text(1)});
    }
    for (Statement row = database_.query("SELECT name, data FROM files"); row.next();) {
        head_.recipe.files.emplace(row.text(0), row.text(1));
    }
    read_animals();
}

std::size_t Recording::animal_count() const {
    return head_.animals.empty() ? 0 : head_.animals.back().first + head_.animals.back().count;
}

void Recording::read_animals() {
    head_.animals.clear();
    std::int64_t total = 0;
    for (Statement row =
             database_.query("SELECT first_id, count, kind FROM animals ORDER BY first_id");
         row.next();) {
        if (row.integer(0) != total || row.integer(1) < 0 ||
            row.integer(1) > limits::animals - total) {
            throw Malformed("its list of animals has a gap");
        }
        head_.animals.push_back({static_cast<AnimalId>(total),
                                 static_cast<std::uint32_t>(row.integer(1)), row.text(2)});
        total += row.integer(1);
    }
}

std::optional<Tick> Recording::find_tick(std::string_view sql, Tick tick) const {
    return guarded([&]() -> std::optional<Tick> {
        Statement row = database_.query(sql, tick);
        if (!row.next()) return std::nullopt;
        if (!std::in_range<Tick>(row.integer(0))) throw Malformed("a tick is out of range");
        return static_cast<Tick>(row.integer(0));
    });
}

Tick Recording::last_tick() const {
    return find_tick("SELECT tick FROM frames WHERE tick <= ? ORDER BY tick DESC",
                     std::numeric_limits<Tick>::max())
        .value_or(0);
}

Tick Recording::reached_tick() const {
    constexpr Tick any = std::numeric_limits<Tick>::max();
    return std::max(
        {last_tick(), checkpoint_before(any),
         find_tick("SELECT tick FROM inputs WHERE tick <= ? ORDER BY tick DESC", any).value_or(0)});
}

Notes Recording::notes() const {
    return guarded([this] {
        Notes notes;
        if (!database_.query("SELECT 1 FROM sqlite_schema WHERE name = 'notes'").next())
            return notes;
        for (Statement row = database_.query("SELECT name, value FROM notes"); row.next();)
            notes.emplace(row.text(0), row.text(1));
        return notes;
    });
}

std::optional<Tick> Recording::tick_after(Tick tick) const {
    return find_tick("SELECT tick FROM frames WHERE tick > ? ORDER BY tick", tick);
}

const Frame& Recording::frame_at(Tick tick) {
    const auto key =
        find_tick("SELECT tick FROM frames WHERE tick <= ? AND key ORDER BY tick DESC", tick);
    return *guarded([&] {
        if (!key) throw Malformed("its first frame is missing");
        if (frame_ && (frame_->tick < *key || frame_->tick > tick)) frame_.reset();
        const std::int64_t from = frame_ ? std::int64_t{frame_->tick} + 1 : *key;
        const Frame nothing;
        Statement row = database_.query(
            "SELECT tick, data FROM frames WHERE tick BETWEEN ? AND ? ORDER BY tick", from, tick);
        while (row.next()) {
            frame_ = decode(row.blob(1), frame_ ? *frame_ : nothing);
            if (frame_->size() > animal_count()) read_animals();  // it is still being written
            if (frame_->tick != row.integer(0) || frame_->size() > animal_count())
                throw Malformed("a frame is out of place");
        }
        if (!frame_) throw Malformed("a key frame is missing");
        return &*frame_;
    });
}

Tick Recording::checkpoint_before(Tick tick) const {
    return find_tick("SELECT tick FROM checkpoints WHERE tick <= ? ORDER BY tick DESC", tick)
        .value_or(0);
}

Checkpoint Recording::checkpoint_at(Tick tick) const {
    return guarded([&] {
        Checkpoint checkpoint{.tick = tick, .arrays = {}};
        for (Statement row =
                 database_.query("SELECT name, type, data FROM arrays WHERE tick = ?", tick);
             row.next();) {
            checkpoint.arrays[row.text(0)] = {row.text(1), decompressed(row.blob(2))};
        }
        Statement row = database_.query("SELECT hash FROM checkpoints WHERE tick = ?", tick);
        if (!row.next() || row.text(0) != checkpoint.hash())
            throw Malformed("a checkpoint is missing or does not match its hash");
        return checkpoint;
    });
}

std::vector<Input> Recording::inputs(Tick from, Tick until) const {
    return read_inputs(from, until, true);
}

std::vector<Input> Recording::lasting_inputs(Tick until) const {
    return read_inputs(0, until, false);
}

std::vector<Input> Recording::read_inputs(Tick from, Tick until, bool of_thinking) const {
    return guarded([&] {
        std::vector<Input> inputs;
        Statement row = database_.query(
            "SELECT tick, kind, animals, text FROM inputs WHERE tick >= ? AND tick < ? "
            "AND (? OR kind NOT IN (?, ?)) ORDER BY tick, position",
            from, until, of_thinking ? 1U : 0U, Input::late, Input::intents);
        while (row.next()) {
            const Bytes ids = decompressed(row.blob(2));
            Input input{static_cast<Tick>(row.integer(0)), row.text(1),
                        std::vector<AnimalId>(ids.size() / sizeof(AnimalId)), row.text(3)};
            ByteReader(ids).get_all(std::span(input.animals));
            if (input.kind == Input::intents) input.text = text_of(decompressed(row.blob(3)));
            inputs.push_back(std::move(input));
        }
        return inputs;
    });
}

}  // namespace skittish
