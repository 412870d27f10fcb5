#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "common/maths/vec.hpp"
#include "common/vocabulary.hpp"

namespace skittish {

/// How long a column's values matter, and to whom. Each level includes the ones before it.
enum class Keep : std::uint8_t {
    tick,     ///< worked out again in every tick
    percept,  ///< lasts between ticks and is saved, but only brains read it, so it is not hashed
    lasting,  ///< part of the state and of its hash
    seen,     ///< read by neighbours too, so it is copied to the bands beside this one
};

/// The values that a column can hold, ends included. A checkpoint with any other is refused.
struct Bounds {
    double low;
    double high;
};

/// The type of a column that has several numbers for each animal, such as one for each emotion.
/// Only the rows that a scenario uses are stored.
template <class T>
struct Rows {};

/// All that is known of a column, whatever its type. Growing, compacting, saving, checking, hashing
/// and sending the herd all follow from this.
struct ColumnInfo {
    enum class Shape : std::uint8_t { number, vector, rows };

    std::string_view name;
    std::uint64_t key;  ///< a hash of the name
    Shape shape;
    char kind;  ///< 'f' or 'u', as NumPy spells types
    std::size_t bytes;
    std::string_view unit;
    Bounds bounds;
    Keep keep;
    std::uint64_t initial_bits;
};

/// FNV-1a.
constexpr std::uint64_t key_of(std::string_view name) {
    std::uint64_t hash = 14'695'981'039'346'656'037U;
    for (const char letter : name)
        hash = (hash ^ static_cast<std::uint8_t>(letter)) * 1'099'511'628'211U;
    return hash;
}

/// A string literal as a template argument.
template <std::size_t size>
struct ColumnName {
    std::array<char, size> letters{};

    // NOLINTNEXTLINE(*-explicit-constructor, *-c-arrays): made from a literal
    consteval ColumnName(const char (&text)[size]) { std::copy_n(&text[0], size, letters.begin()); }
    [[nodiscard]] constexpr std::string_view view() const { return {letters.data(), size - 1}; }
};

template <class T>
struct ColumnShape {
    using Number = T;
    static constexpr auto shape = ColumnInfo::Shape::number;
};
template <>
struct ColumnShape<Vec2> {
    using Number = float;
    static constexpr auto shape = ColumnInfo::Shape::vector;
};
template <class T>
struct ColumnShape<Rows<T>> {
    using Number = T;
    static constexpr auto shape = ColumnInfo::Shape::rows;
};

/// Declares something that every animal has. The name is part of the type, so that the compiler
/// can tell which columns a phase has asked for. A checkpoint stores the column under that name.
template <ColumnName stored_as, class T>
struct AnimalColumn : ColumnInfo {
    using Number = typename ColumnShape<T>::Number;
    static constexpr std::uint64_t name_key = key_of(stored_as.view());
    static constexpr Shape form = ColumnShape<T>::shape;

    consteval AnimalColumn(std::string_view in_unit, Bounds possible, Keep kept,
                           Number initial = {})
        : ColumnInfo{
              stored_as.view(), name_key, form,     std::is_floating_point_v<Number> ? 'f' : 'u',
              sizeof(Number),   in_unit,  possible, kept,
              bits_of(initial)} {}

  private:
    static consteval std::uint64_t bits_of(Number value) {
        if constexpr (std::is_same_v<Number, float>) {
            return std::bit_cast<std::uint32_t>(value);
        } else if constexpr (std::is_same_v<Number, double>) {
            return std::bit_cast<std::uint64_t>(value);
        } else {
            return static_cast<std::uint64_t>(value);
        }
    }
};

namespace col {
inline constexpr AnimalColumn<"id", AnimalId> id{"", {0, largest_id}, Keep::seen};
/// An individual's own value of each Trait that varies in its species.
inline constexpr AnimalColumn<"trait", Rows<float>> traits{"", {-1e30, 1e30}, Keep::seen};
}  // namespace col

}  // namespace skittish
