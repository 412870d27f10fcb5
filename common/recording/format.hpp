#pragma once

#include "common/recording/recording.hpp"
#include "common/recording/schema.hpp"

namespace skittish {

/// All that differs between two versions of the recording's format. Each function gives its part as
/// today's format has it, and throws Malformed if that part is damaged.
struct Format {
    std::int64_t version;
    Schema schema;
    /// `data` is from the row of `frames` at `tick`. For a key frame, `before` is empty.
    Frame (*read_frame)(const Database& database, Tick tick, ByteView data, const Frame& before);
    /// The chunks are read from `database` as they are asked for.
    StoredCheckpoint (*open_checkpoint)(const Database& database, Tick tick);
    std::vector<Births> (*read_births)(const Database& database);
    std::vector<Deaths> (*read_deaths)(const Database& database);
};

/// The one that is written.
const Format& current_format();

/// A column that holds a tick. Throws Malformed if it cannot be one.
Tick tick_in(const Statement& row, int column = 0);
/// A column that holds ids, compressed. Throws Malformed.
std::vector<AnimalId> ids_in(const Statement& row, int column);
/// The columns `first_id`, `count` and `kind`, at the start of a row.
AnimalRange range_in(const Statement& row);

/// The `checksum` of a row of `arrays`.
std::uint64_t array_checksum(Tick tick, std::uint32_t chunk, std::string_view name,
                             std::string_view type, ByteView data);
/// The `checksum` of a row of `checkpoints`, given the sum of its arrays' checksums.
std::uint64_t checkpoint_checksum(Tick tick, std::string_view hash, std::uint32_t chunks,
                                  std::uint64_t arrays);

}  // namespace skittish
