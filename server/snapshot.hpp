#pragma once

#include "common/recording/frame_chunk.hpp"
#include "common/recording/recording.hpp"
#include "world/world.hpp"

namespace skittish {

/// What a viewer or a recording sees now of the animals that this band owns.
Frame frame_of(const World& world);
/// The slots of those animals, less the gone, in the order of their ids.
std::vector<Slot> present_by_id(const World& world);
/// The same frame, with only some of those slots.
Frame frame_of(const World& world, std::span<const Slot> slots);

/// The inputs that a checkpoint of the world needs beside it.
std::vector<Input> history_of(const World& world);
/// The species of each animal that has been placed, in the order of their ids.
std::vector<std::uint8_t> placed_species(const World& world);

/// A checkpoint of the world now, all of it in memory.
StoredCheckpoint checkpoint_of(const World& world);

/// What a recording of this world starts with.
RecordingHead recording_head(const World& world, double record_rate_hz);

}  // namespace skittish
