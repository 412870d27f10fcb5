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
/// From this size a column comes straight from the kernel, which takes it back at once. The heap
/// would keep the gaps that growing columns leave, and so hold up to twice the memory.
constexpr std::size_t large_bytes = std::size_t{128} << 10U;

/// With a spare page, in which the column may start anywhere.
std::size_t mapped_size(std::size_t bytes) {
    const std::size_t unit = bytes < huge_page_bytes ? page_bytes : huge_page_bytes;
    return (bytes + page_bytes + unit - 1) / unit * unit;
}

}  // namespace

void* allocate_column(std::size_t bytes) {
    if (bytes < large_bytes) return operator new(bytes, std::align_val_t{line_bytes});
    void* const block = mmap(nullptr, mapped_size(bytes), PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) throw std::bad_alloc();
    if (bytes >= huge_page_bytes) madvise(block, bytes, MADV_HUGEPAGE);
    // Columns that start at the same place in a page would fight over one set of the cache.
    static std::atomic<std::size_t> turn;
    return static_cast<std::byte*>(block) + turn++ * 5 * line_bytes % page_bytes;
}

void free_column(void* column, std::size_t bytes) noexcept {
    if (bytes < large_bytes) {
        operator delete(column, std::align_val_t{line_bytes});
        return;
    }
    const std::size_t stagger = reinterpret_cast<std::uintptr_t>(column) % page_bytes;
    munmap(static_cast<std::byte*>(column) - stagger, mapped_size(bytes));
}

}  // namespace skittish
