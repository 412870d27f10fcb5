#pragma once

#include "brain/program.hpp"
#include "common/bytes.hpp"

namespace skittish::brain {

/// Whether thinking could have led to `count` animals' choices and rows of state, as the wire
/// carries them. Throws Malformed if they are cut short.
inline bool is_possible_state(const Program& program, ByteView columns, std::size_t count) {
    ByteReader in(columns);
    bool possible = true;
    for (std::size_t i = 0; i < count; ++i)
        possible &= in.get<std::uint8_t>() < program.choices.size();
    for (std::size_t row = 0; row < program.state_rows; ++row) {
        for (std::size_t i = 0; i < count; ++i)
            possible &= program.is_possible(row, in.get<float>());
    }
    return possible;
}

}  // namespace skittish::brain
