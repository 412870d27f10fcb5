#pragma once

#include <vector>

#include "server/ranks/whole_world.hpp"

/// What a world and its viewers send each other, beyond single numbers. Decoders throw Malformed.
namespace skittish {

struct Snapshot {
    std::vector<std::uint8_t> placed;  ///< the species of each animal that was placed
    Frame frame;
};

inline constexpr std::uint32_t most_in_a_snapshot = 100'000;
/// A viewer that names no region is sent every animal, as one plain frame unless the world has
/// births.
Bytes encode_snapshot(const World& world, const std::optional<Interest>& interest);
/// For a viewer that named a region.
Snapshot decode_snapshot(ByteView bytes);

/// All that a viewer needs to have a copy of a region of the world.
struct Detail {
    std::vector<Input> history;
    Tick tick = 0;
    std::vector<Chunk> chunks;
};

Bytes encode_detail(const World& world, const Interest& interest);
Detail decode_detail(ByteView bytes);

void put_input(ByteWriter& out, const Input& input);
Input get_input(ByteReader& in);

}  // namespace skittish
