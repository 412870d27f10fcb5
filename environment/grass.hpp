#pragma once

#include <cstdint>
#include <vector>

#include "common/checkpoint.hpp"
#include "common/columns/digest.hpp"
#include "common/maths/vec.hpp"

namespace skittish {

struct GrassSettings {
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

    explicit Grass(const Box& field = {});

    /// The line between two rows of cells that is nearest to `y`. A point is north of that line
    /// exactly if its cell is.
    static float edge_of_row_near(const Box& field, float y);

    /// Growth stops at 5 °C.
    void grow(const GrassSettings& settings, double temperature_c, double dt_s);
    [[nodiscard]] float at(const GrassSettings& settings, Vec2 point) const;
    /// Starts to bring a cell into the cache. Done for many first, their waits overlap.
    void prefetch(Vec2 point) const;
    /// Takes `amount`, or all that there is. Grass is counted in whole grains, so the bites on one
    /// cell add up to the same in any order, and a contest for it needs no sorting.
    void eat(const GrassSettings& settings, Vec2 point, float amount);
    /// The same, from any number of threads at once. It returns false, and takes nothing, on ground
    /// that has no memory yet.
    [[nodiscard]] bool try_to_eat(const GrassSettings& settings, Vec2 point, float amount);

    /// Lets the cells be full again but for the rows whose middle has a y that `keeps`.
    void keep_rows(const std::function<bool(float)>& keeps);

    /// The growth is the same in every band, and each band has its own cells.
    void save_growth(Chunk& chunk) const;
    void save_cells(const ChunkSink& sink) const;
    /// This leaves every cell full, for `restore_cells` to take those in each chunk. Both throw
    /// Malformed.
    void restore_growth(const Chunk& chunk);
    void restore_cells(const Chunk& chunk);
    [[nodiscard]] Digest digest() const;

  private:
    static constexpr std::size_t tile_side = 8;
    static constexpr std::size_t tile_cells = tile_side * tile_side;

    struct Address {
        std::size_t tile;
        std::size_t cell;
    };
    [[nodiscard]] Address address_of(Vec2 point) const;

    /// Gives the tile memory of its own, if it has none.
    double& cell_at(Address address);
    /// Calls `visit(number, place in full_at_)` for each cell that is not full. Cells are numbered
    /// by tile, and both run east and then north.
    void for_each_grazed(const auto& visit) const;
    /// In `full_at_`.
    [[nodiscard]] std::size_t place_of(Vec2 point) const;
    [[nodiscard]] float standing(const GrassSettings& settings, std::size_t place) const;

    Box field_;
    std::size_t tile_columns_;
    double grown_ = 0;
    std::vector<std::uint32_t> tiles_;  ///< each tile's place in `full_at_`; all untouched share 0
    std::vector<double, ColumnAllocator<double>> full_at_;
};

}  // namespace skittish
