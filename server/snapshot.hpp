#pragma once

#include "common/recording/recording.hpp"
#include "world/world.hpp"

namespace skittish {

/// What a viewer or a recording sees of the world now.
Frame frame_of(const World& world);
/// The inputs that a checkpoint of the world needs beside it.
std::vector<Input> history_of(const World& world);
/// The species of each animal that has been placed, in the order of their ids.
std::vector<std::uint8_t> placed_species(const World& world);

/// A checkpoint of the world now, all of it in memory.
StoredCheckpoint checkpoint_of(const World& world);

/// What a recording of this world starts with.
RecordingHead recording_head(const World& world, double record_rate_hz);

}  // namespace skittish
