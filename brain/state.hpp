#pragma once

#include "brain/program.hpp"
#include "common/bytes.hpp"

namespace skittish::brain {

/// Whether every float in `values` is within the bounds. With no branch, the loop vectorises.
inline bool all_within(Program::Bounds bounds, ByteView values) {
    unsigned outside = 0;
    for (std::size_t at = 0; at < values.size(); at += sizeof(float)) {
        float value = 0;
        std::memcpy(&value, values.data() + at, sizeof value);
        outside |= (value >= bounds.low ? 0U : 1U) | (value <= bounds.high ? 0U : 1U);
    }
    return outside == 0;
}

/// Whether thinking could have led to `count` animals' choices and rows of state, as the wire
/// carries them. Throws Malformed if they are cut short.
inline bool is_possible_state(const Program& program, ByteView columns, std::size_t count) {
    ByteReader in(columns);
    bool possible = true;
    for (const std::byte choice : in.take(count))
        possible &= std::to_integer<std::size_t>(choice) < program.choices.size();
    for (std::size_t row = 0; row < program.state_rows; ++row)
        possible &= all_within(program.bounds_of(row), in.take(count * sizeof(float)));
    return possible;
}

}  // namespace skittish::brain
