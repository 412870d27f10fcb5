#pragma once

#include <map>

#include "figure/land/countryside.hpp"

namespace skittish::figure::land {

/// What stands on the ground: rocks, walls, fences, trees, reeds, and woods.
class Props {
  public:
    enum class Kind : std::uint8_t { rock, wall, fence, tree, reed, beacon };
    static constexpr auto kind_names =
        std::to_array<std::string_view>({"rocks", "walls", "fences", "trees", "reeds", "beacons"});

    /// The props of one kind in one square of the map, so that what is out of sight costs nothing.
    struct Tile {
        Kind kind;
        int column;
        int row;

        auto operator<=>(const Tile&) const = default;
    };
    static constexpr float tile_m = 100;

    /// Stands for a prop when light falls on it: a ball, swept from `a` to `b`.
    struct Caster {
        Vec2 a;
        Vec2 b;
        float a_height_m = 0;
        float b_height_m = 0;
        float radius_m = 0;
    };

    Props(const Countryside& ground, std::span<const Vec2> beacons, Extent extent);

    [[nodiscard]] const std::map<Tile, Surface>& tiles() const { return tiles_; }
    [[nodiscard]] const std::vector<Caster>& casters() const { return casters_; }
    /// As they stand now.
    [[nodiscard]] Surface gates(std::span<const Gate> all) const;

  private:
    Surface& tile_at(Kind kind, Vec2 place);
    void add_rock(Vec2 place, float radius_m);
    void add_tree(Vec2 place, float trunk_m, bool distant);
    void add_wall(const Barrier& wall, float stone_m);
    void add_fence(Vec2 from, Vec2 to, float span_m);
    void add_reeds(const Barrier& pond);
    void add_mapped_woods();
    void add_woods_outside();

    const Countryside* ground_;
    std::map<Tile, Surface> tiles_;
    std::vector<Caster> casters_;
};

}  // namespace skittish::figure::land
