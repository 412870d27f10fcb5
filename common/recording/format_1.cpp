#include "common/recording/format_1.hpp"

#include <sodium.h>

#include <algorithm>
#include <array>

#include "common/recording/compress.hpp"

namespace skittish {
namespace {

constexpr auto format_1_schema = std::to_array<Declaration>({
    {"run", true,
     "CREATE TABLE run (written_by TEXT NOT NULL, model_version INTEGER NOT NULL, "
     "tick_rate REAL NOT NULL,\n"
     "                  record_rate REAL NOT NULL, scenario TEXT NOT NULL, "
     "closed INTEGER NOT NULL)"},
    {"files", true, "CREATE TABLE files (name TEXT PRIMARY KEY, data BLOB NOT NULL)"},
    {"overrides", true,
     "CREATE TABLE overrides (position INTEGER PRIMARY KEY, path TEXT NOT NULL, "
     "value TEXT NOT NULL)"},
    {"animals", true,
     "CREATE TABLE animals (first_id INTEGER PRIMARY KEY, count INTEGER NOT NULL, "
     "kind TEXT NOT NULL)"},
    {"frames", true,
     "CREATE TABLE frames (tick INTEGER PRIMARY KEY, key INTEGER NOT NULL, data BLOB NOT NULL)"},
    {"checkpoints", true,
     "CREATE TABLE checkpoints (tick INTEGER PRIMARY KEY, hash TEXT NOT NULL)"},
    {"arrays", true,
     "CREATE TABLE arrays (tick INTEGER NOT NULL, name TEXT NOT NULL, type TEXT NOT NULL,\n"
     "                     data BLOB NOT NULL, PRIMARY KEY (tick, name))"},
    {"inputs", true,
     "CREATE TABLE inputs (position INTEGER PRIMARY KEY, tick INTEGER NOT NULL, "
     "kind TEXT NOT NULL,\n"
     "                     animals BLOB NOT NULL, text TEXT NOT NULL)"},
    {"inputs_by_tick", true, "CREATE INDEX inputs_by_tick ON inputs (tick)"},
    {"notes", false, "CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL)"},
});

/// A frame is one row, with every id in it, and is encoded as a viewer's snapshot still is.
Frame import_frame(const Database& /*database*/, Tick /*tick*/, ByteView data,
                   const Frame& before) {
    return decode(data, before);
}

/// The state hash leaves out an array's type, but no flipped bit turns one of these into another.
bool is_array_type(std::string_view type) {
    return type.size() == 2 && std::string_view("fiu").find(type[0]) != std::string_view::npos &&
           std::string_view("1248").find(type[1]) != std::string_view::npos;
}

StoredCheckpoint import_checkpoint(const Database& database, Tick tick) {
    Statement stored = database.query("SELECT hash FROM checkpoints WHERE tick = ?", tick);
    if (!stored.next()) throw Malformed("it is missing");
    Chunk all;
    for (Statement row = database.query("SELECT name, type, data FROM arrays WHERE tick = ?", tick);
         row.next();) {
        if (!is_array_type(row.text(1))) throw Malformed("an array is of no known type");
        all.arrays[row.text(0)] = {row.text(1), decompressed(row.blob(2))};
    }
    if (stored.text(0) != hash_of_format_1(tick, all))
        throw Malformed("it does not match its hash");
    return {tick, stored.text(0), source_of(chunks_of_format_1(std::move(all)))};
}

/// Each input that placed an animal added one row after the founders'.
std::vector<Births> import_births(const Database& database) {
    std::vector<Births> births;
    for (Statement row =
             database.query("SELECT first_id, count, kind FROM animals ORDER BY first_id");
         row.next();)
        births.push_back({0, range_in(row)});
    auto placed = births.rbegin();
    for (Statement row = database.query(
             "SELECT tick FROM inputs WHERE kind = ? ORDER BY position DESC", Input::place);
         row.next() && placed != births.rend(); ++placed)
        placed->tick = tick_in(row);
    return births;
}

/// Those that are dead in `frame`, and were not so `before`.
std::vector<AnimalId> newly_dead(const Frame& frame, const Frame& before) {
    const auto is_dead = [](const Frame& in, AnimalId id) {
        return id < in.size() &&
               in[Frame::Column::posture][id] == static_cast<std::int32_t>(Posture::dead);
    };
    std::vector<AnimalId> ids;
    for (AnimalId id = 0; id < frame.size(); ++id) {
        if (is_dead(frame, id) && !is_dead(before, id)) ids.push_back(id);
    }
    return ids;
}

/// Only the frames show a death, so its tick is that of the next frame, and its cause is unknown.
std::vector<Deaths> import_deaths(const Database& database) {
    std::vector<Deaths> deaths;
    const Frame nothing;
    Frame before;
    for (Statement row = database.query("SELECT key, data FROM frames ORDER BY tick");
         row.next();) {
        Frame frame = decode(row.blob(1), row.integer(0) != 0 ? nothing : before);
        if (std::vector<AnimalId> ids = newly_dead(frame, before); !ids.empty())
            deaths.push_back({frame.tick, "", std::move(ids)});
        before = std::move(frame);
    }
    for (Statement row = database.query(
             "SELECT tick, animals FROM inputs WHERE kind = ? ORDER BY position", Input::remove);
         row.next();)
        deaths.push_back({tick_in(row), std::string(Deaths::removed), ids_in(row, 1)});
    std::ranges::stable_sort(deaths, {}, &Deaths::tick);
    return deaths;
}

}  // namespace

const Format& format_1() {
    static constexpr Format format{
        1, format_1_schema, import_frame, import_checkpoint, import_births, import_deaths};
    return format;
}

std::string hash_of_format_1(Tick tick, const Chunk& all_arrays) {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
    constexpr std::size_t digest_bytes = 16;
    crypto_generichash_state state{};
    crypto_generichash_init(&state, nullptr, 0, digest_bytes);
    const auto add = [&state](ByteView bytes) {
        crypto_generichash_update(&state, reinterpret_cast<const unsigned char*>(bytes.data()),
                                  bytes.size());
    };
    add(std::as_bytes(std::span(&tick, 1)));
    for (const auto& [name, array] : all_arrays.arrays) {
        Bytes label;
        ByteWriter out(label);
        out.put_text(name);
        out.put(std::uint64_t{array.bytes.size()});
        add(label);
        add(array.bytes);
    }
    std::array<unsigned char, digest_bytes> digest{};
    crypto_generichash_final(&state, digest.data(), digest.size());
    std::array<char, 2 * digest_bytes + 1> hex{};
    return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size());
}

}  // namespace skittish
