#pragma once

#include <cstdint>
#include <span>

#include "brain/program.hpp"
#include "common/maths/simd.hpp"

namespace skittish::brain {

/// Some animals that share a program, as columns of `count` values each.
struct Batch {
    std::size_t count = 0;
    std::span<const float* const> senses;  ///< one for each of Program::senses
    std::span<float* const> state;         ///< Program::state_rows of them
    std::uint8_t* choice = nullptr;
    /// If given, an animal with 0 here is left as it is.
    const std::uint8_t* awake = nullptr;
    /// For looking into a brain, if both are given: a unit to hold at 0 for each animal (or -1),
    /// and room for every unit's output, unit after unit.
    const float* silenced = nullptr;
    float* signals = nullptr;
};

struct Step {
    float dt_s = 0;
    bool emotions = true;  ///< if not, every emotion is held at 0
    simd::Target simd;
};

/// Advances every animal's drives and emotions by one tick, and chooses its action. A brain in a
/// process of its own and a million inside the world all run this.
void think(const Program& program, const Step& step, const Batch& batch);

}  // namespace skittish::brain
