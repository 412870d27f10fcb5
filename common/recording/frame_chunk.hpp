#pragma once

#include <functional>
#include <optional>

#include "common/maths/span.hpp"
#include "common/recording/frame.hpp"

/// A frame as a recording stores it: in chunks, which name their animals and leave out the absent.
namespace skittish {

/// Some of the animals that are present at one tick. Any way of dealing them out will do, and each
/// chunk is encoded with no knowledge of the others.
struct FrameChunk {
    Tick tick = 0;
    AnimalId next_id = 0;       ///< every animal so far, present or gone, has a lower id
    std::uint32_t present = 0;  ///< in all the chunks of this frame together
    std::vector<AnimalId> ids;  ///< rising
    Frame::Columns columns;     ///< in the order of `ids`
};

/// An animal that `before` has too is stored as its difference from there. `before` must be a chunk
/// of the frame just before this one, or else empty, as it must be for a key frame.
Bytes encode(const FrameChunk& chunk, const FrameChunk& before);

/// Cuts a series of whole frames into chunks, and encodes each against the frame before.
class FrameEncoder {
  public:
    /// At least one chunk, even if nobody is present.
    std::vector<Bytes> encode_next(const Frame& frame, bool key);
    /// The same for some of a frame's animals. `chunk_of` is asked for those in each range of ids.
    std::vector<Bytes> encode_next(AnimalId next_id, bool key,
                                   const std::function<FrameChunk(Span ids)>& chunk_of);

  private:
    std::vector<FrameChunk> before_;
};

/// Puts a frame together from its chunks, which may come in any order.
class FrameDecoder {
  public:
    /// `before` is the frame before, or an empty one for a key frame. It must outlive this. A frame
    /// has room for every id, so one that claims more than `most_ids` is refused.
    FrameDecoder(const Frame& before, std::size_t most_ids)
        : before_(&before), most_ids_(most_ids) {}

    /// Throws Malformed.
    void add(ByteView chunk);
    [[nodiscard]] bool complete() const { return present_ == added_; }
    /// Throws Malformed unless every chunk has been added.
    Frame finish();

  private:
    const Frame* before_;
    std::size_t most_ids_;
    Frame frame_;
    std::optional<std::uint32_t> present_;  ///< known from the first chunk
    std::uint32_t added_ = 0;
};

/// The key frame that has these chunks. Throws Malformed.
Frame frame_in(std::span<const Bytes> chunks, std::size_t most_ids);

}  // namespace skittish
