#pragma once

#include <vector>

#include "common/recording/frame.hpp"
#include "world/world.hpp"

/// What a world and its viewers send each other, beyond single numbers. Decoders throw Malformed.
namespace skittish {

struct Snapshot {
    std::vector<std::uint8_t> placed;  ///< the species of each animal that was placed
    Frame frame;
};

Bytes encode_snapshot(const World& world);
Snapshot decode_snapshot(ByteView bytes);

/// All that a viewer needs to have a copy of the world.
struct Detail {
    std::vector<Input> history;
    Tick tick = 0;
    std::vector<Chunk> chunks;
};

Bytes encode_detail(const World& world);
Detail decode_detail(ByteView bytes);

void put_input(ByteWriter& out, const Input& input);
Input get_input(ByteReader& in);

}  // namespace skittish
