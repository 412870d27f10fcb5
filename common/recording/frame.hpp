#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/bytes.hpp"
#include "common/vocabulary.hpp"

namespace skittish {

/// What can be seen of some animals at one tick, in whole units. Each has a row, in the order of
/// their ids. An animal that is absent needs no row, so a frame does not grow with a world's dead.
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
        // Only a world with births records the rest.
        kind,  ///< the number of the species
        size,  ///< thousandths of the species' usual length
        sex,
        family,
        generation,
        first_gene,  ///< the bits of a float; each later gene of the species has the next column
    };
    static constexpr std::size_t plain_columns = index(Column::fear) + 1;
    using Values = std::vector<std::int32_t>;

    Tick tick = 0;
    AnimalId next_id = 0;       ///< every animal so far, present or gone, has a lower id
    std::vector<AnimalId> ids;  ///< rising
    std::vector<Values> columns = std::vector<Values>(plain_columns);

    /// A frame with a row for every id, in which all are absent.
    static Frame of_absent(Tick tick, AnimalId count);

    [[nodiscard]] std::size_t size() const { return ids.size(); }
    Values& operator[](Column column) { return columns.at(index(column)); }
    const Values& operator[](Column column) const { return columns.at(index(column)); }
    [[nodiscard]] bool has_births() const { return columns.size() >= index(Column::first_gene); }
    [[nodiscard]] float gene(std::size_t number, std::size_t row) const {
        return std::bit_cast<float>(columns.at(index(Column::first_gene) + number)[row]);
    }

    [[nodiscard]] bool is_absent(std::size_t row) const {
        return (*this)[Column::posture][row] == static_cast<std::int32_t>(Posture::absent);
    }
    /// Nothing if the animal is absent.
    [[nodiscard]] std::optional<std::size_t> row_of(AnimalId id) const;

    /// Keeps only these rows, in this order.
    void keep_rows(std::span<const std::size_t> rows);
    void drop_absent();
    /// The plain columns, with a row for every id. An animal that had no row is absent, and has 0
    /// in every other column.
    [[nodiscard]] Frame with_every_id() const;
    /// Throws Malformed if an action, a posture or a sex has no name.
    void check_names() const;

    friend bool operator==(const Frame&, const Frame&) = default;
};

/// The place of `id` among `ids`, which rise.
std::optional<std::size_t> place_among(std::span<const AnimalId> ids, AnimalId id);

/// In one piece, as a viewer is sent it. The frame must have a row for every id.
Bytes encode(const Frame& frame);
/// The values are added to those of `base`. Throws Malformed.
Frame decode(ByteView bytes, const Frame& base = {});

}  // namespace skittish
