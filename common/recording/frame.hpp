#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/bytes.hpp"
#include "common/vocabulary.hpp"

namespace skittish {

/// What can be seen of every animal at one tick, in whole units, indexed by id.
struct Frame {
    /// In the order stored. New ones go at the end.
    enum class Column : std::uint8_t {
        x,  ///< mm
        y,
        z,
        vx,  ///< mm/s
        vy,
        vz,
        heading,  ///< hundredths of a degree, 0 to 35,999
        action,
        posture,
        fear,  ///< thousandths
    };
    static constexpr std::size_t column_count = index(Column::fear) + 1;

    Tick tick = 0;
    std::array<std::vector<std::int32_t>, column_count> columns;

    [[nodiscard]] std::size_t size() const { return columns.front().size(); }
    std::vector<std::int32_t>& operator[](Column column) { return columns.at(index(column)); }
    const std::vector<std::int32_t>& operator[](Column column) const {
        return columns.at(index(column));
    }

    friend bool operator==(const Frame&, const Frame&) = default;
};

/// `frame` as its difference from `base`. Against an empty frame, that is a key frame.
Bytes encode(const Frame& frame, const Frame& base);
/// Throws Malformed.
Frame decode(ByteView bytes, const Frame& base);

}  // namespace skittish
