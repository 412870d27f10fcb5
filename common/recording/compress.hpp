#pragma once

#include "common/bytes.hpp"

namespace skittish {

/// One zstd frame, with its size and a checksum.
Bytes compressed(ByteView plain);
/// Throws Malformed if `packed` is damaged.
Bytes decompressed(ByteView packed);

}  // namespace skittish
