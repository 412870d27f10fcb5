#pragma once

#include <array>

namespace skittish {

/// Degrees on the WGS 84 ellipsoid.
struct GlobePoint {
    double longitude = 0;
    double latitude = 0;

    [[nodiscard]] GlobePoint swapped() const { return {latitude, longitude}; }

    friend bool operator==(GlobePoint, GlobePoint) = default;
};

/// Metres east and north of a site's centre.
struct PlanePoint {
    double x = 0;
    double y = 0;
};

/// Where a field lies on the Earth. Its x and y are those of the azimuthal equidistant projection
/// about its centre, to 1 mm within the largest field. The projection is worked out here, and not
/// by a library, because it places animals and so must give the same bits on every machine.
class Site {
  public:
    explicit Site(GlobePoint centre);

    [[nodiscard]] GlobePoint centre() const { return centre_; }
    [[nodiscard]] PlanePoint to_plane(GlobePoint point) const;
    [[nodiscard]] GlobePoint to_globe(PlanePoint point) const;

  private:
    /// From the Earth's centre, with z to the north pole.
    using Vector = std::array<double, 3>;

    GlobePoint centre_;
    Vector east_{};
    Vector north_{};
    Vector up_{};
    /// The sphere that best fits the ellipsoid at the centre.
    Vector sphere_centre_{};
    double sphere_radius_m_ = 0;
};

}  // namespace skittish
