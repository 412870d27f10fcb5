#pragma once

#include <span>

#include "viewer/scene/ground.hpp"

namespace skittish::viewer {

/// Draws soft-edged, unlit marks that follow the ground.
///
/// A vertex's normal holds its place in the mark, with the edge at distance 1 from (0, 0), and then
/// the share of that distance over which the mark fades out.
class Sketch {
  public:
    /// `pixel_radians` is the angle that a pixel takes up at `eye`.
    Sketch(const Ground& ground, const Vec3& eye, float pixel_radians)
        : ground_(&ground), eye_(eye), pixel_radians_(pixel_radians) {}

    /// A line that is `pixels` wide however far away it is. It shades from `first` to `last`.
    void line(std::span<const Vec2> points, float pixels, const Colour& first, const Colour& last);
    void arrow(Vec2 from, Vec2 to, float pixels, const Colour& colour);
    /// Anticlockwise, in radians from east.
    void arc(Vec2 centre, float radius_m, float from, float to, float pixels, const Colour& colour);
    void ring(Vec2 centre, float radius_m, float pixels, const Colour& colour);
    void sector(Vec2 centre, float radius_m, float from, float to, const Colour& colour);
    /// All that lies within `radius_m` of the line from `a` to `b`.
    void smudge(Vec2 a, Vec2 b, float radius_m, float softness, const Colour& colour);
    /// A ball of mist in the air.
    void puff(const Vec3& centre, float radius_m, const Colour& colour);

    [[nodiscard]] const Mesh& mesh() const { return mesh_; }

  private:
    [[nodiscard]] float half_width_m(Vec2 point, Vec2 across, float pixels) const;

    const Ground* ground_;
    Vec3 eye_;
    float pixel_radians_;
    Mesh mesh_;
};

}  // namespace skittish::viewer
