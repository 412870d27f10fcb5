#pragma once

#include <cstdint>
#include <vector>

#include "common/checkpoint.hpp"
#include "common/maths/vec.hpp"

namespace skittish {

struct Sward {
    float cover = 1;           ///< the most that a cell holds; 0 is bare ground
    double regrowth_s = 1800;  ///< from bare to full, at 15 °C or more
};

/// How much grass each 2 m cell of the field has, from 0 to 1.
///
/// All grass grows at one rate, so growing is one number, the total so far, and a cell holds just
/// the total at which it will be full again. Only ground that has been grazed takes memory.
class Grass {
  public:
    static constexpr float cell_m = 2;

    explicit Grass(const Box& field);

    /// Growth stops at 5 °C.
    void grow(const Sward& sward, double temperature_c, double dt_s);
    [[nodiscard]] float at(const Sward& sward, Vec2 point) const;
    /// Starts to bring a cell into the cache. Done for many first, their waits overlap.
    void prefetch(Vec2 point) const;
    /// Takes `amount`, or all that there is.
    void eat(const Sward& sward, Vec2 point, float amount);

    void save(Checkpoint& checkpoint) const;
    void restore(const Checkpoint& checkpoint);

  private:
    static constexpr std::size_t tile_side = 8;
    static constexpr std::size_t tile_cells = tile_side * tile_side;

    struct Address {
        std::size_t tile;
        std::size_t cell;
    };
    [[nodiscard]] Address address_of(Vec2 point) const;
    /// In `full_at_`.
    [[nodiscard]] std::size_t place_of(Vec2 point) const;
    [[nodiscard]] float standing(const Sward& sward, std::size_t place) const;

    Box field_;
    std::size_t tile_columns_;
    double grown_ = 0;
    std::vector<std::uint32_t> slots_;  ///< each tile's place in `full_at_`; all untouched share 0
    std::vector<double, ColumnAllocator<double>> full_at_;
};

}  // namespace skittish
