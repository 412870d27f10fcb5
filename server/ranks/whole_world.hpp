#pragma once

#include "common/recording/frame_chunk.hpp"
#include "server/ranks/orders.hpp"

/// What is done to a whole world, or asked of it, whether or not it is split. Only rank 0 is given
/// the answers, and it never holds more of the other ranks' state than an answer needs.
namespace skittish::whole {

/// If this throws InputError, nothing has changed.
void apply(World& world, const Input& input);
/// Starts the world again at a checkpoint. Only rank 0 reads `source`.
void restore(World& world, const order::Restore& order, const ChunkSource& source);

std::string hash(const World& world);
void save(const World& world, const ChunkSink& sink);
/// The chunks of a recording's next frame. Each rank has an `encoder` of its own.
std::vector<Bytes> recorded_frame(const World& world, bool key, FrameEncoder& encoder);

/// The chunks of a key frame. If the world has more than `most` animals, it has only the animal of
/// interest and those in the region, thinned evenly to about that many.
std::vector<Bytes> snapshot(const World& world, const Interest& interest, std::uint32_t most);
Frame frame(const World& world);

inline constexpr std::uint32_t most_in_detail = 20'000;
/// A checkpoint of the region, and of all that can be sensed from it, as chunks end to end. The
/// region is moved to the animal of interest if that is outside it, and shrunk if it is crowded.
Bytes detail(const World& world, const Interest& interest);

}  // namespace skittish::whole
