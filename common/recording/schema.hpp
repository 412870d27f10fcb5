#pragma once

#include <cstdint>

#include "common/recording/database.hpp"

/// The tables of a recording.
namespace skittish {

/// Seeking decodes at most this many frames.
inline constexpr std::size_t frames_per_key = 30;

/// All of them for a new recording, and those that an earlier release did not write for an old one.
void create_missing_tables(Database& database);
/// Whether every table is declared as Skittish declares it. A user's own tables are let be.
bool has_sound_schema(const Database& database);

}  // namespace skittish
