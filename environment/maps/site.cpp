#include "environment/maps/site.hpp"

#include <cmath>

#include "common/maths/portable.hpp"

namespace skittish {
namespace {

using Triple = std::array<double, 3>;

constexpr double equator_radius_m = 6'378'137;
constexpr double flattening = 1 / 298.257223563;
/// The square of the polar radius, as a share of the square of the equator's.
constexpr double polar_share = (1 - flattening) * (1 - flattening);

double along(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Triple moved(const Triple& from, const Triple& way, double by) {
    return {from[0] + way[0] * by, from[1] + way[1] * by, from[2] + way[2] * by};
}

Triple upward_at(GlobePoint point) {
    const double longitude = portable::radians(point.longitude);
    const double latitude = portable::radians(point.latitude);
    const double outward = portable::cos(latitude);
    return {outward * portable::cos(longitude), outward * portable::sin(longitude),
            portable::sin(latitude)};
}

double east_west_radius_m(const Triple& up) {
    return equator_radius_m / std::sqrt(1 - (1 - polar_share) * up[2] * up[2]);
}

Triple surface_under(const Triple& up) {
    const double radius_m = east_west_radius_m(up);
    return {radius_m * up[0], radius_m * up[1], radius_m * polar_share * up[2]};
}

}  // namespace

Site::Site(GlobePoint centre)
    : centre_(centre),
      east_(upward_at({centre.longitude + 90, 0})),
      north_(upward_at({centre.longitude, centre.latitude + 90})),
      up_(upward_at(centre)) {
    // Gauss's mean of the radii of curvature from east to west and from north to south.
    const double across_m = east_west_radius_m(up_);
    sphere_radius_m_ = across_m * across_m * (1 - flattening) / equator_radius_m;
    sphere_centre_ = moved(surface_under(up_), up_, -sphere_radius_m_);
}

// The distance is the arc of the sphere, up to the line from its centre through the point.
PlanePoint Site::to_plane(GlobePoint point) const {
    const Triple line = moved(surface_under(upward_at(point)), sphere_centre_, -1);
    const double x = along(line, east_);
    const double y = along(line, north_);
    const double aside_m = std::sqrt(x * x + y * y);
    const double arc_m = sphere_radius_m_ * portable::atan2(aside_m, along(line, up_));
    return aside_m > 0 ? PlanePoint{x * arc_m / aside_m, y * arc_m / aside_m}
                       : PlanePoint{0, arc_m};
}

// That line meets the ellipsoid at the root of a quadratic.
GlobePoint Site::to_globe(PlanePoint point) const {
    const double arc_m = std::sqrt(point.x * point.x + point.y * point.y);
    if (arc_m == 0) return centre_;
    const double angle = arc_m / sphere_radius_m_;
    const double lean = portable::sin(angle) / arc_m;
    const Triple way = moved(moved(moved({}, up_, portable::cos(angle)), east_, lean * point.x),
                             north_, lean * point.y);
    const auto product = [](const Triple& a, const Triple& b) {
        return along(a, {b[0], b[1], b[2] / polar_share});
    };
    const double a = product(way, way);
    const double b = product(way, sphere_centre_);
    const double c = product(sphere_centre_, sphere_centre_) - equator_radius_m * equator_radius_m;
    const auto [x, y, z] = moved(sphere_centre_, way, (std::sqrt(b * b - a * c) - b) / a);
    return {portable::degrees(portable::atan2(y, x)),
            portable::degrees(portable::atan2(z, polar_share * std::sqrt(x * x + y * y)))};
}

}  // namespace skittish
