#include "common/recording/checksums.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace skittish {
namespace {

struct Covered {
    std::string_view table;
    std::string_view columns;
};

// A frame's chunks have zstd's own checksum, and a checkpoint's rows have a column for theirs.
// `run.closed` is left out, since it changes no result.
constexpr auto covered = std::to_array<Covered>({
    {"run", "written_by, model_version, tick_rate, record_rate, scenario"},
    {"files", "name, data"},
    {"overrides", "path, value"},
    {"animals", "count, kind, tick, pedigree"},
    {"deaths", "tick, cause, animals"},
    {"model_switches", "model_version"},
    {"frames", "key"},
    {"inputs", "tick, kind, animals, text"},
});

struct Checksum {
    std::int64_t last_row = -1;
    std::uint64_t value = 0;

    friend bool operator==(const Checksum&, const Checksum&) = default;
};

std::uint64_t digest_of(const Statement& row, Bytes& buffer) {
    buffer.clear();
    ByteWriter out(buffer);
    row.write_row(out);
    return row_digest(buffer);
}

/// Adds the rows that `sum` does not have yet.
Checksum extended(const Database& database, const Covered& part, Checksum sum) {
    Bytes buffer;
    for (Statement row =
             database.query(fmt::format("SELECT rowid, {} FROM {} WHERE rowid > ? ORDER BY rowid",
                                        part.columns, part.table),
                            sum.last_row);
         row.next();) {
        sum.last_row = row.integer(0);
        sum.value += digest_of(row, buffer);
    }
    return sum;
}

Checksum checksum_of_note(const Database& database, const std::string& name) {
    Bytes buffer;
    Statement row = database.query("SELECT name, value FROM notes WHERE name = ?", name);
    return {.value = row.next() ? digest_of(row, buffer) : 0};
}

std::optional<Checksum> stored_checksum(const Database& database, std::string_view part) {
    Statement row = database.query("SELECT last_row, value FROM checksums WHERE part = ?", part);
    if (!row.next()) return std::nullopt;
    return Checksum{row.integer(0), static_cast<std::uint64_t>(row.integer(1))};
}

void store_checksum(Database& database, std::string_view part, const Checksum& sum) {
    database.run("INSERT OR REPLACE INTO checksums VALUES (?, ?, ?)", part, sum.last_row,
                 static_cast<std::int64_t>(sum.value));
}

}  // namespace

std::uint64_t row_digest(ByteView row) {
    constexpr std::array<unsigned char, crypto_shorthash_siphash24_KEYBYTES> key{};
    std::array<unsigned char, crypto_shorthash_siphash24_BYTES> digest{};
    crypto_shorthash_siphash24(digest.data(), reinterpret_cast<const unsigned char*>(row.data()),
                               row.size(), key.data());
    return std::bit_cast<std::uint64_t>(digest);
}

void extend_checksums(Database& database) {
    for (const Covered& part : covered) {
        const std::optional<Checksum> before = stored_checksum(database, part.table);
        const Checksum now = extended(database, part, before.value_or(Checksum{}));
        if (now != before) store_checksum(database, part.table, now);
    }
}

void write_note_checksum(Database& database, const std::string& name) {
    store_checksum(database, "notes/" + name, checksum_of_note(database, name));
}

bool matches_checksum(const Database& database, std::string_view table) {
    const Statement snapshot = database.snapshot();
    const auto part = std::ranges::find(covered, table, &Covered::table);
    if (part == covered.end()) throw std::logic_error("no checksum covers this table");
    return !database.has_table("checksums") ||
           stored_checksum(database, table) == extended(database, *part, {});
}

bool note_matches_checksum(const Database& database, const std::string& name) {
    const Statement snapshot = database.snapshot();
    return !database.has_table("checksums") ||
           stored_checksum(database, "notes/" + name) == checksum_of_note(database, name);
}

}  // namespace skittish
