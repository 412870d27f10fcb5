#include "common/recording/compress.hpp"

#include <zstd.h>

#include <algorithm>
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
    // At best, zstd makes 4 bytes of a block of 128 KiB.
    const std::uint64_t largest =
        std::min(std::uint64_t{1} << 30U, packed.size() * std::uint64_t{32'768});
    // The values for "unknown" and "error" are above the limit too.
    const std::uint64_t promised = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (promised > largest) throw Malformed("it is not compressed data");
    Bytes plain(promised);
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(
        ZSTD_createDCtx(), ZSTD_freeDCtx);
    const std::size_t size = ZSTD_decompressDCtx(context.get(), plain.data(), plain.size(),
                                                 packed.data(), packed.size());
    if (ZSTD_isError(size) != 0) throw Malformed("its bytes are not those that were written");
    return plain;
}

}  // namespace skittish
