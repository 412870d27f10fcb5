#pragma once

#include <cstdint>
#include <span>

#include "common/recording/database.hpp"

/// The tables of a recording.
namespace skittish {

/// Seeking decodes at most this many frames.
inline constexpr std::size_t frames_per_key = 30;

/// A table or an index.
struct Declaration {
    std::string_view name;
    bool required;
    /// Recordings are compared with this to the letter, so not even its spaces may change.
    std::string_view sql;
};

using Schema = std::span<const Declaration>;

void create_missing_tables(Database& database, Schema schema);
void drop_tables(Database& database, Schema schema);
/// Whether every table is declared as `schema` declares it. A user's own tables are let be.
bool has_schema(const Database& database, Schema schema);

}  // namespace skittish
