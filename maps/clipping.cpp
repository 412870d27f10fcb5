#include "maps/clipping.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"
#include "environment/barriers.hpp"

namespace skittish::maps {
namespace {

using Shape = std::unique_ptr<OGRGeometry>;

/// An outline that crosses itself, as many do that were traced with a mouse, is mended first.
Shape clipped_to(const OGREnvelope& box, Shape shape) {
    if (shape->getDimension() == 2 && shape->IsValid() == 0) {
        forget_failures();
        shape.reset(shape->MakeValid());
    }
    OGREnvelope own;
    if (shape) shape->getEnvelope(&own);
    if (shape && shape->IsEmpty() == 0 && box.Contains(own) == 0) {
        OGRLinearRing ring;
        for (const auto& [x, y] : {std::pair(box.MinX, box.MinY),
                                   {box.MaxX, box.MinY},
                                   {box.MaxX, box.MaxY},
                                   {box.MinX, box.MaxY},
                                   {box.MinX, box.MinY}})
            ring.addPoint(x, y);
        OGRPolygon window;
        window.addRing(&ring);
        shape.reset(shape->Intersection(&window));
    }
    require_no_failure("cut one of its shapes to the field");
    if (!shape) throw InputError("cannot cut one of its shapes to the field");
    return shape;
}

class ToField final : public OGRDefaultGeometryVisitor {
  public:
    ToField(const Projection& projection, const Site& site)
        : projection_(&projection), site_(&site) {}

    using OGRDefaultGeometryVisitor::visit;
    void visit(OGRPoint* point) override {
        const auto [x, y] = site_->to_plane(projection_->to_globe({point->getX(), point->getY()}));
        point->setX(x);
        point->setY(y);
    }

  private:
    const Projection* projection_;
    const Site* site_;
};

/// Drops each corner that is within 1 cm of a straight line past it. A step looks only so far
/// ahead, so the work is linear in the corners, where Douglas and Peucker's method can be
/// quadratic.
Line thinned(const Line& line) {
    constexpr float tolerance_m = 0.01F;
    constexpr std::size_t longest_step = 64;
    const auto can_skip_to = [&](std::size_t from, std::size_t to) {
        const Barrier chord{Barrier::Kind::fence, line[from], line[to], 0};
        return std::ranges::all_of(std::span(line).subspan(from, to - from), [&](Vec2 corner) {
            return length(chord.nearest(corner) - corner) <= tolerance_m;
        });
    };
    Line kept{line.front()};
    for (std::size_t from = 0, to = 1; to < line.size(); ++to) {
        if (to + 1 < line.size() && to - from < longest_step && can_skip_to(from, to + 1)) continue;
        kept.push_back(line[from = to]);
    }
    return kept;
}

}  // namespace

Clipper::Clipper(const Projection& projection, const Site& site, Vec2 size_m)
    : projection_(&projection), site_(site) {
    field_.Merge(-size_m.x / 2, -size_m.y / 2);
    field_.Merge(size_m.x / 2, size_m.y / 2);
    for (const double east : {-0.52, 0.0, 0.52}) {
        for (const double north : {-0.52, 0.0, 0.52}) {
            if (const auto own =
                    projection.to_map(site.to_globe({east * size_m.x, north * size_m.y})))
                surroundings_.Merge(own->x, own->y);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): GDAL limits how deep collections nest
void Clipper::add(const OGRGeometry& shape) {
    const OGRwkbGeometryType type = wkbFlatten(shape.getGeometryType());
    if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
        for (const OGRGeometry* const part : *shape.toGeometryCollection()) add(*part);
    } else if (type == wkbPoint) {
        ++points_;
    } else if (shape.IsEmpty() == 0) {
        add_simple(shape);
    }
}

void Clipper::add_simple(const OGRGeometry& shape) {
    // A side that is straight on the map curves in the field, by under 1 cm over this length.
    constexpr double straight_m = 200;
    Shape own(shape.getLinearGeometry());
    own->flattenTo2D();
    own->closeRings();
    const OGRwkbGeometryType type = own->getGeometryType();
    if (type == wkbLineString && own->toLineString()->getNumPoints() < 2) return;
    if (type == wkbPolygon && own->toPolygon()->getExteriorRing()->getNumPoints() < 4) return;
    own = clipped_to(surroundings_, std::move(own));
    own->segmentize(straight_m * projection_->units_per_m());
    ToField to_field(*projection_, site_);
    own->accept(&to_field);
    keep(*clipped_to(field_, std::move(own)), shape.getDimension());
}

// NOLINTNEXTLINE(misc-no-recursion): GDAL limits how deep collections nest
void Clipper::keep(const OGRGeometry& clipped, int dimensions) {
    const OGRwkbGeometryType type = wkbFlatten(clipped.getGeometryType());
    if (clipped.IsEmpty() != 0) return;
    if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
        for (const OGRGeometry* const part : *clipped.toGeometryCollection())
            keep(*part, dimensions);
    } else if (type == wkbLineString && dimensions == 1) {
        keep_line(*clipped.toLineString(), false, cut_.lines);
    } else if (type == wkbPolygon) {
        for (const OGRLinearRing* const ring : *clipped.toPolygon()) {
            const bool is_outer = ring == clipped.toPolygon()->getExteriorRing();
            keep_line(*ring, is_outer == (ring->isClockwise() != 0), cut_.rings);
        }
    }
}

void Clipper::keep_line(const OGRSimpleCurve& curve, bool reversed, std::vector<Line>& lines) {
    // To a millimetre, so that the last digits of one PROJ or another seldom show.
    const auto rounded = [](double metres) {
        return static_cast<float>(std::round(metres * 1000) / 1000);
    };
    Line line;
    for (const OGRPoint& point : curve)
        line.push_back({rounded(point.getX()), rounded(point.getY())});
    if (reversed) std::ranges::reverse(line);
    lines.push_back(thinned(thinned(line)));
    segments_ += lines.back().size() - 1;
    if (segments_ <= limits::barriers) return;
    throw InputError(
        fmt::format("expected at most {} segments in the field; choose fewer shapes with "
                    "where, simplify them, or take a smaller field",
                    with_commas(limits::barriers)));
}

}  // namespace skittish::maps
