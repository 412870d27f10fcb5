#pragma once

#include <cstddef>
#include <cstdint>

/// Williams's (1949) balanced Latin square. Over its rows, each condition comes equally often at
/// each step, and equally often straight after each other one. Participants take the rows in turn.
namespace skittish::study {

/// An odd number of conditions needs the square and its mirror image.
constexpr std::size_t order_count(std::size_t conditions) {
    return conditions % 2 == 0 || conditions == 1 ? conditions : 2 * conditions;
}

/// Participants count from 1, and the rest from 0.
constexpr std::size_t order_of(std::uint32_t participant, std::size_t conditions) {
    return (participant - 1) % order_count(conditions);
}

constexpr std::size_t condition_at(std::uint32_t participant, std::size_t step,
                                   std::size_t conditions) {
    const std::size_t row = order_of(participant, conditions);
    const std::size_t column = row < conditions ? step : conditions - 1 - step;
    // The first row is 0, 1, n-1, 2, n-2, ...
    const std::size_t first = column % 2 == 1 ? (column + 1) / 2 : conditions - column / 2;
    return (first + row) % conditions;
}

}  // namespace skittish::study
