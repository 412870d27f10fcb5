#pragma once

#include "environment/maps/cut.hpp"
#include "maps/cells.hpp"
#include "maps/projection.hpp"

namespace skittish::maps {

/// The first band of a raster file. A cut reads only the cells that it needs.
class RasterMap {
  public:
    RasterMap(GDALDataset& map, const std::string& crs, std::vector<std::string>& warnings);

    [[nodiscard]] const Projection& projection() const { return projection_; }
    [[nodiscard]] Cut cut(const CutRequest& request) const;
    /// Where a point is that lies these shares of the way across the file, and down it.
    [[nodiscard]] GlobePoint place_at(double across, double down) const;

  private:
    using Transform = std::array<double, 6>;
    /// Counted from the file's first corner, as GDAL does, so a cell's centre is at a half.
    struct Pixel {
        double column;
        double row;
    };

    [[nodiscard]] OGRRawPoint coordinates_of(Pixel pixel) const;
    [[nodiscard]] OGREnvelope extent() const;
    [[nodiscard]] std::optional<Pixel> pixel_at(const Site& site, PlanePoint point) const;
    /// The pixels under a field. Nothing if some of it is outside the file.
    [[nodiscard]] std::optional<OGREnvelope> pixels_under(const Site& site, Vec2 size_m) const;
    [[noreturn]] void refuse_field(const Site& site, Vec2 size_m) const;
    [[nodiscard]] Window window_for(const Site& site, Vec2 size_m) const;

    GDALRasterBand* band_;
    Transform to_coordinates_;
    Transform to_pixels_{};
    Projection projection_;
};

}  // namespace skittish::maps
