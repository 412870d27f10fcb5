#pragma once

#include <cstdint>
#include <string>

namespace skittish {

/// A bijection that spreads every bit over all 64: the last step of Steele, Lea and Flood's
/// SplitMix ("Fast Splittable Pseudorandom Number Generators").
constexpr std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EBU;
    return bits ^ (bits >> 31U);
}

/// The hash of a set of things. It is a wrapping sum of one term for each thing, so the things may
/// be taken in any order, on any thread or in any band.
struct Digest {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    /// Adds the thing that is called `name` and whose values give `content`.
    constexpr void add(std::uint64_t name, std::uint64_t content) {
        low += scrambled(scrambled(name) + content);
        high += scrambled(scrambled(~name) ^ content);
    }
    constexpr void operator+=(const Digest& other) {
        low += other.low;
        high += other.high;
    }

    /// 32 hexadecimal digits.
    [[nodiscard]] std::string text() const;
};

}  // namespace skittish
