#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

namespace skittish {

void* allocate_column(std::size_t bytes);
void free_column(void* column, std::size_t bytes) noexcept;

/// Memory for arrays that kernels stream through side by side.
template <class T>
struct ColumnAllocator {
    using value_type = T;

    ColumnAllocator() = default;
    template <class Other>
    explicit ColumnAllocator(const ColumnAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(allocate_column(count * sizeof(T))); }
    void deallocate(T* column, std::size_t count) noexcept {
        free_column(column, count * sizeof(T));
    }
    friend bool operator==(ColumnAllocator, ColumnAllocator) = default;
};

/// Floats that a kernel streams through.
using Column = std::vector<float, ColumnAllocator<float>>;

/// Whether every bit of some items is 0. It is much faster than looking at each.
bool all_clear(const auto& column, std::size_t begin, std::size_t end) {
    const std::span bytes = std::as_bytes(std::span(column).subspan(begin, end - begin));
    return bytes.empty() || (bytes[0] == std::byte{0} &&
                             std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0);
}

}  // namespace skittish
