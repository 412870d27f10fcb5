#include "common/maths/column.hpp"

#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <new>

namespace skittish {
namespace {

/// A vector load that starts on a cache line touches only that one.
constexpr std::size_t line_bytes = 64;
constexpr std::size_t page_bytes = 4096;
constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;
/// From this size the C library starts every block at the same place in a page.
constexpr std::size_t large_bytes = std::size_t{128} << 10U;

std::size_t alignment_for(std::size_t bytes) {
    if (bytes >= huge_page_bytes) return huge_page_bytes;
    return bytes >= large_bytes ? page_bytes : line_bytes;
}

}  // namespace

void* allocate_column(std::size_t bytes) {
    const std::align_val_t alignment{alignment_for(bytes)};
    if (bytes < large_bytes) return operator new(bytes, alignment);
    auto* const block = static_cast<std::byte*>(operator new(bytes + page_bytes, alignment));
    if (bytes >= huge_page_bytes) madvise(block, bytes, MADV_HUGEPAGE);
    // Columns that start at the same place in a page would fight over one set of the cache.
    static std::atomic<std::size_t> turn;
    return block + turn++ * 5 * line_bytes % page_bytes;
}

void free_column(void* column, std::size_t bytes) noexcept {
    const std::size_t stagger =
        bytes < large_bytes ? 0 : reinterpret_cast<std::uintptr_t>(column) % page_bytes;
    operator delete(static_cast<std::byte*>(column) - stagger,
                    std::align_val_t{alignment_for(bytes)});
}

}  // namespace skittish
