#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "common/bands.hpp"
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

    struct Bite {
        Vec2 place;
        float amount;
    };

    explicit Grass(const Box& field = {});

    /// The line between two rows of cells that is nearest to `y`. A point is north of that line
    /// exactly if its cell is.
    static float edge_of_row_near(const Box& field, float y);

    /// Growth stops at 5 °C.
    void grow(const GrassSettings& settings, double temperature_c, double dt_s);
    [[nodiscard]] float at(const GrassSettings& settings, Vec2 point) const;
    /// The same for some of `points`, whose amounts are put side by side.
    void read(const GrassSettings& settings, Vec2Span<const float> points, Span some,
              float* amounts) const;
    /// Starts to bring a cell into the cache. Done for many first, their waits overlap.
    void prefetch(Vec2 point) const;
    /// Takes each bite, or all that there is, in the band that owns its cell. Grass is counted in
    /// whole grains, so the bites on one cell add up to the same in any order. Every band must call
    /// this.
    void eat(const GrassSettings& settings, std::vector<Bite> bites, const Bands& bands);
    /// Takes one bite, from any number of threads at once. It returns false, and takes nothing, on
    /// ground that has no memory yet or that is another band's.
    [[nodiscard]] bool try_to_eat(const GrassSettings& settings, Bite bite);

    /// Hands over the cells that are now beyond this band's edges, and takes those within them.
    void follow_edges(const Bands& bands);
    /// Fetches the cells at these places from the other bands, so that `at` is right for them.
    void borrow(std::span<const Vec2> places, const Bands& bands);

    /// The growth is the same in every band, and each band has its own cells.
    void save_growth(Chunk& chunk) const;
    void save_cells(const ChunkSink& sink, const Box& region) const;
    /// This leaves every cell full, for `restore_cells` to take this band's from each chunk. Both
    /// throw Malformed.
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
    /// Cells are numbered by tile, and both run east and then north.
    struct Cell {
        std::uint64_t number;
        double full_at;
    };
    [[nodiscard]] Address address_of(Vec2 point) const;
    [[nodiscard]] Vec2 middle_of(std::size_t number) const;

    /// Gives the tile memory of its own, if it has none.
    double& cell_at(Address address);
    void set_cells(std::span<const Cell> cells);
    /// Calls `visit(number, place in full_at_)` for each cell that is not full, borrowed or not.
    void for_each_grazed(const auto& visit) const;
    /// In `full_at_`.
    [[nodiscard]] std::size_t place_of(Vec2 point) const;
    [[nodiscard]] float standing(const GrassSettings& settings, std::size_t place) const;

    Box field_;
    Belt own_{-std::numeric_limits<float>::infinity(), std::numeric_limits<float>::infinity()};
    std::size_t tile_columns_;
    double grown_ = 0;
    std::vector<std::uint32_t> tiles_;  ///< each tile's place in `full_at_`; all untouched share 0
    std::vector<double, ColumnAllocator<double>> full_at_;
};

}  // namespace skittish
