#include "common/recording/format.hpp"

#include <array>
#include <utility>

#include "common/recording/checksums.hpp"
#include "common/recording/compress.hpp"
#include "common/recording/frame_chunk.hpp"

namespace skittish {
namespace {

// A blob is the last column of its table, so that SQLite reads the others without passing over it.
constexpr auto current_schema = std::to_array<Declaration>({
    {"run", true,
     "CREATE TABLE run (written_by TEXT NOT NULL, model_version INTEGER NOT NULL, "
     "tick_rate REAL NOT NULL, record_rate REAL NOT NULL, scenario TEXT NOT NULL, "
     "closed INTEGER NOT NULL)"},
    {"files", true, "CREATE TABLE files (name TEXT PRIMARY KEY, data BLOB NOT NULL)"},
    {"overrides", true,
     "CREATE TABLE overrides (position INTEGER PRIMARY KEY, path TEXT NOT NULL, "
     "value TEXT NOT NULL)"},
    {"animals", true,
     "CREATE TABLE animals (first_id INTEGER PRIMARY KEY, count INTEGER NOT NULL, "
     "kind TEXT NOT NULL, tick INTEGER NOT NULL, pedigree BLOB NOT NULL)"},
    {"deaths", true,
     "CREATE TABLE deaths (position INTEGER PRIMARY KEY, tick INTEGER NOT NULL, "
     "cause TEXT NOT NULL, animals BLOB NOT NULL)"},
    {"frames", true,
     "CREATE TABLE frames (tick INTEGER PRIMARY KEY, key INTEGER NOT NULL, data BLOB NOT NULL)"},
    {"frame_chunks", true,
     "CREATE TABLE frame_chunks (tick INTEGER NOT NULL, chunk INTEGER NOT NULL, "
     "data BLOB NOT NULL, PRIMARY KEY (tick, chunk))"},
    {"checkpoints", true,
     "CREATE TABLE checkpoints (tick INTEGER PRIMARY KEY, hash TEXT NOT NULL, "
     "chunks INTEGER NOT NULL, checksum INTEGER NOT NULL)"},
    {"arrays", true,
     "CREATE TABLE arrays (tick INTEGER NOT NULL, chunk INTEGER NOT NULL, name TEXT NOT NULL, "
     "type TEXT NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL)"},
    {"arrays_by_chunk", true, "CREATE INDEX arrays_by_chunk ON arrays (tick, chunk)"},
    {"inputs", true,
     "CREATE TABLE inputs (position INTEGER PRIMARY KEY, tick INTEGER NOT NULL, "
     "kind TEXT NOT NULL, animals BLOB NOT NULL, text TEXT NOT NULL)"},
    {"inputs_by_tick", true, "CREATE INDEX inputs_by_tick ON inputs (tick)"},
    {"notes", true,
     "CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID"},
    {"model_switches", true,
     "CREATE TABLE model_switches (tick INTEGER PRIMARY KEY, model_version INTEGER NOT NULL)"},
    {"checksums", false,
     "CREATE TABLE checksums (part TEXT PRIMARY KEY, last_row INTEGER NOT NULL, "
     "value INTEGER NOT NULL) WITHOUT ROWID"},
});

/// Bounds the time that a hostile count can take.
constexpr std::int64_t most_checkpoint_chunks = 1'000'000;

Frame read_chunked_frame(const Database& database, Tick tick, ByteView data, const Frame& before) {
    FrameDecoder decoder(before);
    decoder.add(data);
    if (decoder.complete()) return decoder.finish();
    for (Statement row = database.query("SELECT data FROM frame_chunks WHERE tick = ?", tick);
         row.next();)
        decoder.add(row.blob(0));
    return decoder.finish();
}

/// `expected` is the sum of the checksums that its arrays had when the checkpoint was opened.
Chunk read_checkpoint_chunk(const Database& database, Tick tick, std::uint32_t number,
                            std::uint64_t expected) {
    Chunk chunk;
    std::uint64_t found = 0;
    for (Statement row = database.query(
             "SELECT name, type, data FROM arrays WHERE tick = ? AND chunk = ?", tick, number);
         row.next();) {
        found += array_checksum(tick, number, row.text(0), row.text(1), row.blob(2));
        chunk.arrays[row.text(0)] = {row.text(1), decompressed(row.blob(2))};
    }
    if (found != expected) throw Malformed("an array does not match its checksum");
    return chunk;
}

StoredCheckpoint open_chunked_checkpoint(const Database& database, Tick tick) {
    const Statement snapshot = database.snapshot();
    Statement stored =
        database.query("SELECT hash, chunks, checksum FROM checkpoints WHERE tick = ?", tick);
    if (!stored.next()) throw Malformed("it is missing");
    if (stored.integer(1) < 0 || stored.integer(1) > most_checkpoint_chunks)
        throw Malformed("its count of chunks is impossible");
    const auto count = static_cast<std::uint32_t>(stored.integer(1));

    // A lost array is found here, before any chunk is handed out.
    std::vector<std::uint64_t> sums(count);
    std::uint64_t total = 0;
    for (Statement row = database.query("SELECT chunk, checksum FROM arrays WHERE tick = ?", tick);
         row.next();) {
        if (row.integer(0) < 0 || row.integer(0) >= count)
            throw Malformed("an array is out of place");
        const auto checksum = static_cast<std::uint64_t>(row.integer(1));
        sums[static_cast<std::size_t>(row.integer(0))] += checksum;
        total += checksum;
    }
    if (checkpoint_checksum(tick, stored.text(0), count, total) !=
        static_cast<std::uint64_t>(stored.integer(2)))
        throw Malformed("it does not match its checksum");

    return {tick, stored.text(0),
            [&database, tick, sums = std::move(sums),
             next = std::uint32_t{0}]() mutable -> std::optional<Chunk> {
                if (next == sums.size()) return std::nullopt;
                const std::uint32_t number = next++;
                return read_checkpoint_chunk(database, tick, number, sums[number]);
            }};
}

std::vector<Births> read_stored_births(const Database& database) {
    std::vector<Births> births;
    for (Statement row = database.query(
             "SELECT first_id, count, kind, tick, pedigree FROM animals ORDER BY first_id");
         row.next();) {
        const AnimalRange animals = range_in(row);
        births.push_back({tick_in(row, 3), animals, decode_pedigree(row.blob(4), animals)});
    }
    return births;
}

std::vector<Deaths> read_stored_deaths(const Database& database) {
    std::vector<Deaths> deaths;
    for (Statement row =
             database.query("SELECT tick, cause, animals FROM deaths ORDER BY position");
         row.next();)
        deaths.push_back({tick_in(row), row.text(1), ids_in(row, 2)});
    return deaths;
}

}  // namespace

const Format& current_format() {
    static constexpr Format format{recording_version,       current_schema,     read_chunked_frame,
                                   open_chunked_checkpoint, read_stored_births, read_stored_deaths};
    return format;
}

Tick tick_in(const Statement& row, int column) {
    if (!std::in_range<Tick>(row.integer(column))) throw Malformed("a tick is out of range");
    return static_cast<Tick>(row.integer(column));
}

std::vector<AnimalId> ids_in(const Statement& row, int column) {
    const Bytes bytes = decompressed(row.blob(column));
    std::vector<AnimalId> ids(bytes.size() / sizeof(AnimalId));
    ByteReader(bytes).get_all(std::span(ids));
    return ids;
}

AnimalRange range_in(const Statement& row) {
    return {static_cast<AnimalId>(row.integer(0)), static_cast<std::uint32_t>(row.integer(1)),
            row.text(2)};
}

std::uint64_t array_checksum(Tick tick, std::uint32_t chunk, std::string_view name,
                             std::string_view type, ByteView data) {
    Bytes row;
    ByteWriter out(row);
    out.put(std::int64_t{tick});
    out.put(std::int64_t{chunk});
    for (const std::string_view text : {name, type, text_of(data)}) out.put_text(text);
    return row_digest(row);
}

std::uint64_t checkpoint_checksum(Tick tick, std::string_view hash, std::uint32_t chunks,
                                  std::uint64_t arrays) {
    Bytes row;
    ByteWriter out(row);
    out.put(std::int64_t{tick});
    out.put_text(hash);
    out.put(std::int64_t{chunks});
    return row_digest(row) + arrays;
}

}  // namespace skittish
