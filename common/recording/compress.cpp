#include "common/recording/compress.hpp"

#include <zstd.h>

#include <memory>
#include <string>

namespace skittish {

Bytes compressed(ByteView plain) {
    // Kept, since making one costs more than compressing a small herd's frame.
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(
        ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    Bytes packed(ZSTD_compressBound(plain.size()));
    const std::size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), plain.data(), plain.size());
    if (ZSTD_isError(size) != 0) {
        throw std::runtime_error(std::string("cannot compress: ") + ZSTD_getErrorName(size));
    }
    packed.resize(size);
    packed.shrink_to_fit();
    return packed;
}

Bytes decompressed(ByteView packed) {
    constexpr std::uint64_t largest = std::uint64_t{1} << 30U;
    // The values for "unknown" and "error" are above the limit too.
    const std::uint64_t promised = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (promised > largest) throw Malformed("it is not compressed data");
    Bytes plain(promised);
    const std::size_t size =
        ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size());
    if (ZSTD_isError(size) != 0) throw Malformed(ZSTD_getErrorName(size));
    return plain;
}

}  // namespace skittish
