#pragma once

#include <optional>

#include "common/recording/frame.hpp"

/// A frame as a recording stores it: in chunks, which name their animals and leave out the absent.
/// Any way of dealing the animals out will do, and each chunk is encoded with no knowledge of the
/// others.
namespace skittish {

/// Cuts a series of frames into chunks, and encodes each against the frame before.
class FrameEncoder {
  public:
    /// At least one chunk, even if nobody is present. If `frame` is only a part of the whole, which
    /// others encode the rest of, `present` counts the animals of all the parts.
    std::vector<Bytes> encode_next(Frame frame, bool key,
                                   std::optional<std::uint32_t> present = {});

  private:
    Frame before_;
};

/// Puts a frame together from its chunks, which may come in any order.
class FrameDecoder {
  public:
    /// `before` is the frame before, or an empty one for a key frame. It must outlive this.
    explicit FrameDecoder(const Frame& before) : before_(&before) {}

    /// Throws Malformed.
    void add(ByteView chunk);
    [[nodiscard]] bool complete() const { return present_ == frame_.size(); }
    /// Throws Malformed unless every chunk has been added.
    Frame finish();

  private:
    const Frame* before_;
    Frame frame_;
    std::optional<std::uint32_t> present_;  ///< known from the first chunk
};

/// The key frame that has these chunks. Throws Malformed.
Frame frame_in(std::span<const Bytes> chunks);

}  // namespace skittish
