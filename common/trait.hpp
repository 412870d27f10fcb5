#pragma once

#include <cstdint>

namespace skittish {

/// Where the individuals' own values of a trait are kept, if they differ, and their bounds.
struct Variation {
    static constexpr std::uint16_t no_row = 0xFFFF;

    std::uint16_t row = no_row;  ///< of col::traits or, for a brain's number, of the brain's state
    float low = 0;
    float high = 0;

    [[nodiscard]] constexpr bool varies() const { return row != no_row; }
    friend bool operator==(const Variation&, const Variation&) = default;
};

/// A number of a species or a brain that a gene, or sex, can make differ among individuals. It does
/// not convert to a number, so code must say whose value it means: `herd.own(trait, slot)`.
template <class Number>
struct TraitOf : Variation {
    Number usual;  ///< as the file gives it

    // NOLINTNEXTLINE(*-explicit-constructor): a default value reads as a number
    constexpr TraitOf(Number value = 0) : usual(value) {}

    [[nodiscard]] constexpr Number least() const { return varies() ? low : usual; }
    [[nodiscard]] constexpr Number most() const { return varies() ? high : usual; }
    friend bool operator==(const TraitOf&, const TraitOf&) = default;
};
using Trait = TraitOf<float>;

}  // namespace skittish
