#pragma once

#include <utility>

#include "environment/maps/cut.hpp"
#include "maps/projection.hpp"

namespace skittish::maps {

/// Takes shapes in a map's coordinates, and keeps their parts that are in a field, in its metres.
class Clipper {
  public:
    Clipper(const Projection& projection, const Site& site, Vec2 size_m);

    /// A box round the field, in the map's coordinates. It is not set if the projection does not
    /// reach the field.
    [[nodiscard]] const OGREnvelope& surroundings() const { return surroundings_; }
    /// Throws InputError once the cut has more segments than a field can hold.
    void add(const OGRGeometry& shape);
    [[nodiscard]] std::size_t points() const { return points_; }
    Cut take() { return std::exchange(cut_, {}); }

  private:
    void add_simple(const OGRGeometry& shape);
    /// Keeps the parts that have this many dimensions. A clip may leave others, where it touches.
    void keep(const OGRGeometry& clipped, int dimensions);
    void keep_line(const OGRSimpleCurve& curve, bool reversed, std::vector<Line>& lines);

    const Projection* projection_;
    Site site_;
    OGREnvelope field_;
    OGREnvelope surroundings_;
    Cut cut_;
    std::size_t segments_ = 0;
    std::size_t points_ = 0;
};

}  // namespace skittish::maps
