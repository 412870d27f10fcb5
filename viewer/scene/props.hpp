#pragma once

#include <map>
#include <utility>

#include "viewer/scene/ground.hpp"

namespace skittish::viewer {

/// What stands on the ground: rocks, walls, fences, trees, reeds, and woods.
class Props {
  public:
    Props(const Ground& ground, std::span<const Vec2> beacons);

    /// By square of the map, so that what is out of sight costs nothing.
    [[nodiscard]] const std::map<std::pair<int, int>, Mesh>& tiles() const { return tiles_; }
    /// As they stand now.
    [[nodiscard]] Mesh gates(const std::vector<Gate>& all) const;
    /// Their shadows, as a Sketch's mesh.
    [[nodiscard]] Mesh shadows(const Vec3& to_sun, float darkness) const;

  private:
    /// Stands for a prop when light falls on it: a ball, swept from `a` to `b`.
    struct Caster {
        Vec2 a;
        Vec2 b;
        float a_height_m = 0;
        float b_height_m = 0;
        float radius_m = 0;
    };

    Mesh& tile_at(Vec2 place);
    void add_rock(Vec2 place, float radius_m);
    void add_tree(Vec2 place, float trunk_m, bool distant);
    void add_wall(const Barrier& wall, float stone_m);
    void add_fence(Vec2 from, Vec2 to, float span_m);
    void add_reeds(const Barrier& pond);
    void add_mapped_woods();
    void add_woods_outside();

    const Ground* ground_;
    std::map<std::pair<int, int>, Mesh> tiles_;
    std::vector<Caster> casters_;
};

}  // namespace skittish::viewer
