#pragma once

#include <string>

#include "common/recording/database.hpp"

/// The `checksums` table of docs/recording.md. A table's checksum is a sum over its rows, so that a
/// commit need only add those that are new.
namespace skittish {

/// SipHash-2-4, with a key of zeros.
std::uint64_t row_digest(ByteView row);

/// Brings every table's checksum up to its last row. Call it before each commit.
void extend_checksums(Database& database);
/// A note has a checksum of its own, since notes are replaced and deleted.
void write_note_checksum(Database& database, const std::string& name);

/// These two are true of any recording that has no checksums.
bool matches_checksum(const Database& database, std::string_view table);
bool note_matches_checksum(const Database& database, const std::string& name);

}  // namespace skittish
