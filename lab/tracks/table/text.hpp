#pragma once

#include "lab/tracks/hints.hpp"

/// From a file's bytes to text that is small enough to read.
namespace skittish::lab {

/// Within these, a table is read in under 2 GB of memory.
inline constexpr std::size_t most_table_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t most_table_cells = 40'000'000;
/// With --large. Cells are found by 32-bit offsets.
inline constexpr std::size_t most_large_table_bytes = std::size_t{1} << 30U;

/// Each throws InputError past its limit.
void check_table_bytes(const std::string& name, std::size_t bytes, const TrackHints& hints);
void check_table_cells(const std::string& name, std::size_t cells, const TrackHints& hints);

/// Throws InputError, with what to do instead, if `start` begins a file that is not text.
void check_is_text(const std::string& name, std::string_view start);

/// The encoding that the byte-order mark or a GPX declaration gives; else --encoding; else UTF-8.
std::string table_encoding(std::string_view bytes, const TrackHints& hints);

/// As UTF-8, with LF line ends.
std::string table_text(const std::string& name, std::string bytes, const TrackHints& hints);

}  // namespace skittish::lab
