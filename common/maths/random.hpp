#pragma once

#include <array>
#include <cstdint>

namespace skittish {

/// Each purpose has a stream of its own, so that adding a draw for one never moves another.
/// The numbers are part of the model: append only.
enum class Purpose : std::uint8_t {
    placement,
    individuality,
    drives,
    grazing,
    wandering,
    terrain,
    review,
    jostle,
    character,
    formation,
    leader,
    flight,
    start,
    startle,
    copying,
    vigilance,
    life,
    genes,
    litter,
    birthplace,
    confusion,
};

/// Four independent numbers, uniform in [0, 1), that depend on the arguments alone
/// (Philox4x32-10, from Salmon et al., "Parallel Random Numbers: As Easy as 1, 2, 3").
std::array<float, 4> draw(std::uint64_t seed, Purpose purpose, std::uint32_t subject,
                          std::uint32_t moment);

/// Maps [0, 1) to [-1, 1).
constexpr float either_way(float uniform) { return 2 * uniform - 1; }

}  // namespace skittish
