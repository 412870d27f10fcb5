#pragma once

#include "common/recording/format.hpp"

/// The importer of the recordings that Skittish 0.1.0 wrote. Nothing else knows their layout.
namespace skittish {

const Format& format_1();

/// The chunks that today's engine would have saved, given every array of a format 1 checkpoint.
std::vector<Chunk> chunks_of_format_1(Chunk all_arrays);

/// The state hash of format 1: 32 hexadecimal digits of BLAKE2b over the tick and the arrays.
std::string hash_of_format_1(Tick tick, const Chunk& all_arrays);

}  // namespace skittish
