#pragma once

#include <optional>
#include <vector>

#include "environment/maps/site.hpp"
#include "maps/gdal.hpp"

namespace skittish::maps {

/// Between a map's own coordinates and the globe.
class Projection {
  public:
    /// `own` is what the map says, or null. `stated` is what the scenario says, or empty. `extent`
    /// holds the map, or a part of it, in its own coordinates.
    Projection(const OGRSpatialReference* own, const std::string& stated, const OGREnvelope& extent,
               std::vector<std::string>& warnings);

    /// Nothing if the projection does not reach so far.
    [[nodiscard]] std::optional<OGRRawPoint> to_map(GlobePoint point) const;
    [[nodiscard]] GlobePoint to_globe(OGRRawPoint point) const;
    /// About how many of the map's units make a metre.
    [[nodiscard]] double units_per_m() const;
    /// Says where `extent` is, for a field that is not there, and whether a swap explains it.
    [[nodiscard]] std::string whereabouts(const OGREnvelope& extent, const Site& site) const;
    [[nodiscard]] const OGRSpatialReference& system() const { return system_; }
    /// Whether it is the scenario's, because the map has none.
    [[nodiscard]] bool is_stated() const { return is_stated_; }

  private:
    OGRSpatialReference system_;
    bool is_stated_;
    /// The middle longitude of a map in degrees that runs past 180°.
    std::optional<double> wraps_about_;
    std::unique_ptr<OGRCoordinateTransformation> to_globe_;
    std::unique_ptr<OGRCoordinateTransformation> to_map_;
};

}  // namespace skittish::maps
