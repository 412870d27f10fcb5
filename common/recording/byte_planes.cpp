#include "common/recording/byte_planes.hpp"

#include <algorithm>
#include <array>

namespace skittish {

void fill_planes(std::span<std::byte> planes, std::size_t first,
                 std::span<const std::int32_t> values, std::span<const std::int32_t> base) {
    const std::size_t plane_bytes = planes.size() / byte_planes;
    // A block stays in the nearest cache, and each loop is plain enough to become vector code.
    constexpr std::size_t block = 512;
    std::array<std::uint32_t, block>
        buffer;  // NOLINT(*-member-init): a short run uses little of it
    for (std::size_t start = 0; start < values.size(); start += block) {
        const auto folded = std::span(buffer).first(std::min(block, values.size() - start));
        for (std::size_t i = 0; i < folded.size(); ++i) {
            const std::uint32_t difference =
                static_cast<std::uint32_t>(values[start + i]) -
                (base.empty() ? 0 : static_cast<std::uint32_t>(base[start + i]));
            folded[i] = (difference << 1U) ^ (0U - (difference >> 31U));
        }
        for (std::size_t plane = 0; plane < byte_planes; ++plane) {
            std::ranges::transform(folded,
                                   planes.subspan(plane * plane_bytes + first + start).begin(),
                                   [plane](std::uint32_t value) {
                                       return static_cast<std::byte>(value >> (8 * plane));
                                   });
        }
    }
}

std::vector<std::uint32_t> get_planes(ByteReader& in, std::size_t count) {
    const ByteView planes = in.take(byte_planes * count);
    std::vector<std::uint32_t> differences(count);
    for (std::size_t i = 0; i < count; ++i) {
        std::uint32_t folded = 0;
        for (std::size_t plane = 0; plane < byte_planes; ++plane)
            folded |= static_cast<std::uint32_t>(planes[plane * count + i]) << (8 * plane);
        differences[i] = (folded >> 1U) ^ (0U - (folded & 1U));
    }
    return differences;
}

}  // namespace skittish
