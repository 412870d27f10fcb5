#pragma once

#include <algorithm>
#include <ranges>

/// Each of these reorders its `values`, which must not be empty.
namespace skittish {

/// The value that would be at index `rank` if they were sorted.
auto nth_smallest(std::ranges::random_access_range auto& values, std::size_t rank) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::ranges::nth_element(values, nth);
    return *nth;
}

/// Which of the two middle values is the median of an even count.
enum class Middle : bool { lower, upper };

/// The median is always one of the values, never a mean of two.
auto median(std::ranges::random_access_range auto& values, Middle middle = Middle::upper) {
    return nth_smallest(values, (values.size() - (middle == Middle::lower ? 1 : 0)) / 2);
}

}  // namespace skittish
