#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/bytes.hpp"
#include "common/vocabulary.hpp"

namespace skittish {

/// What can be seen of every animal at one tick, in whole units, indexed by id. A recording keeps
/// nothing of an animal that is absent, so that one reads as 0 in every column but its posture.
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
    using Columns = std::array<std::vector<std::int32_t>, column_count>;

    Tick tick = 0;
    Columns columns;

    [[nodiscard]] std::size_t size() const { return columns.front().size(); }
    std::vector<std::int32_t>& operator[](Column column) { return columns.at(index(column)); }
    const std::vector<std::int32_t>& operator[](Column column) const {
        return columns.at(index(column));
    }

    [[nodiscard]] bool is_absent(std::size_t id) const {
        return (*this)[Column::posture][id] == static_cast<std::int32_t>(Posture::absent);
    }

    /// Any animals that this adds are absent.
    void resize(std::size_t count);
    /// Forgets what a recording would not keep of the absent.
    void clear_absent();
    /// Gives each absent animal that has no place the place and heading that it has in `other`.
    void place_absent_as_in(const Frame& other);
    /// Throws Malformed if an action or a posture has no name.
    void check_names() const;

    friend bool operator==(const Frame&, const Frame&) = default;
};

/// In one piece, as a viewer is sent it.
Bytes encode(const Frame& frame);
/// The values are added to those of `base`. Throws Malformed.
Frame decode(ByteView bytes, const Frame& base = {});

}  // namespace skittish
