#include "maps/rasters.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"
#include "maps/holes.hpp"

namespace skittish::maps {
namespace {

GDALRasterBand* first_band(GDALDataset& map) {
    if (map.GetRasterCount() == 0) {
        throw InputError(map.GetLayerCount() > 0
                             ? "expected a raster, but it holds lines or polygons"
                             : "expected one raster, but it holds several or none; take one out "
                               "with gdal_translate");
    }
    if (map.GetRasterBand(1)->GetColorInterpretation() == GCI_RedBand)
        throw InputError("expected a value in each cell, but it is a picture in colour");
    return map.GetRasterBand(1);
}

std::array<double, 6> transform_of(GDALDataset& map) {
    std::array<double, 6> transform{};
    if (map.GetGeoTransform(transform.data()) != CE_None) {
        throw InputError(
            "it does not say where on the Earth its cells are; a plain picture of heights can be "
            "the field's height-map");
    }
    return transform;
}

/// The quadratic through a function's values at a field's centre, sides and corners. A field for
/// which that is out by more than `tolerance` has no such quadratic.
std::optional<Raster::Quadratic> quadratic_of(const auto& function, Vec2 size_m, double tolerance) {
    const double w = size_m.x / 2;
    const double d = size_m.y / 2;
    const auto f = [&](double east, double north) { return function({east * w, north * d}); };
    const std::array factors{f(0, 0),
                             (f(1, 0) - f(-1, 0)) / (2 * w),
                             (f(0, 1) - f(0, -1)) / (2 * d),
                             (f(1, 0) - 2 * f(0, 0) + f(-1, 0)) / (2 * w * w),
                             (f(1, 1) - f(1, -1) - f(-1, 1) + f(-1, -1)) / (4 * w * d),
                             (f(0, 1) - 2 * f(0, 0) + f(0, -1)) / (2 * d * d)};
    const double corner = factors[0] + w * (factors[1] + w * factors[3] + d * factors[4]) +
                          d * (factors[2] + d * factors[5]);
    if (!(std::abs(corner - f(1, 1)) <= tolerance)) return std::nullopt;
    Raster::Quadratic rounded{};
    std::ranges::transform(factors, rounded.begin(),
                           [](double factor) { return static_cast<float>(factor); });
    return rounded;
}

/// A margin shows whether a hole at the field's edge is a small one.
CellRange with_margin(double low, double high, int in_file) {
    const int first = std::max(static_cast<int>(low) - hole_margin_cells, 0);
    return {first, std::min(static_cast<int>(high) + 1 + hole_margin_cells, in_file) - first};
}

}  // namespace

RasterMap::RasterMap(GDALDataset& map, const std::string& crs, std::vector<std::string>& warnings)
    : band_(first_band(map)),
      to_coordinates_(transform_of(map)),
      projection_(map.GetSpatialRef(), crs, extent(), warnings) {
    if (GDALInvGeoTransform(to_coordinates_.data(), to_pixels_.data()) == 0)
        throw InputError("its cells have no size");
}

OGRRawPoint RasterMap::coordinates_of(Pixel pixel) const {
    const Transform& t = to_coordinates_;
    return {t[0] + t[1] * pixel.column + t[2] * pixel.row,
            t[3] + t[4] * pixel.column + t[5] * pixel.row};
}

OGREnvelope RasterMap::extent() const {
    OGREnvelope extent;
    for (const int column : {0, band_->GetXSize()}) {
        for (const int row : {0, band_->GetYSize()}) {
            const OGRRawPoint corner =
                coordinates_of({static_cast<double>(column), static_cast<double>(row)});
            extent.Merge(corner.x, corner.y);
        }
    }
    return extent;
}

GlobePoint RasterMap::place_at(double across, double down) const {
    return projection_.to_globe(
        coordinates_of({across * band_->GetXSize(), down * band_->GetYSize()}));
}

std::optional<RasterMap::Pixel> RasterMap::pixel_at(const Site& site, PlanePoint point) const {
    const auto own = projection_.to_map(site.to_globe(point));
    if (!own) return std::nullopt;
    const Transform& t = to_pixels_;
    return Pixel{t[0] + t[1] * own->x + t[2] * own->y, t[3] + t[4] * own->x + t[5] * own->y};
}

std::optional<OGREnvelope> RasterMap::pixels_under(const Site& site, Vec2 size_m) const {
    // A field that is meant to fill the file is not refused for a rounding of its centre.
    constexpr double slack = 0.1;
    OGREnvelope pixels;
    for (const double east : {-0.5, 0.0, 0.5}) {
        for (const double north : {-0.5, 0.0, 0.5}) {
            const auto pixel = pixel_at(site, {east * size_m.x, north * size_m.y});
            if (!pixel) return std::nullopt;
            pixels.Merge(pixel->column, pixel->row);
        }
    }
    const bool inside = pixels.MinX >= -slack && pixels.MaxX <= band_->GetXSize() + slack &&
                        pixels.MinY >= -slack && pixels.MaxY <= band_->GetYSize() + slack;
    return inside ? std::optional(pixels) : std::nullopt;
}

void RasterMap::refuse_field(const Site& site, Vec2 size_m) const {
    float fits = 0;
    for (int halving = 1; halving <= 16; ++halving) {
        const float more = fits + std::ldexp(1.0F, -halving);
        if (pixels_under(site, size_m * more)) fits = more;
    }
    const std::string where = projection_.whereabouts(extent(), site);
    if (fits == 0) throw InputError("the field is outside this map, which lies " + where);
    throw InputError(fmt::format(
        "part of the field is outside this map, which holds {:.0f} by {:.0f} m about that centre. "
        "The map lies {}",
        std::floor(size_m.x * fits), std::floor(size_m.y * fits), where));
}

Window RasterMap::window_for(const Site& site, Vec2 size_m) const {
    const std::optional<OGREnvelope> pixels = pixels_under(site, size_m);
    if (!pixels) refuse_field(site, size_m);
    Window window{with_margin(pixels->MinX, pixels->MaxX, band_->GetXSize()),
                  with_margin(pixels->MinY, pixels->MaxY, band_->GetYSize())};
    while (std::int64_t{window.across(window.columns)} * window.across(window.rows) >
           std::int64_t{limits::raster_cells})
        ++window.merged;
    return window;
}

Cut RasterMap::cut(const CutRequest& request) const {
    if (!request.where.empty() || !request.table.empty())
        throw InputError("it is a raster, so it takes no where and no table");
    const Site site(request.centre);
    const Window window = window_for(site, request.size_m);
    const auto along = [&](double Pixel::* axis, const CellRange& range) {
        const auto cell_at = [&](PlanePoint point) {
            const Pixel pixel = pixel_at(site, point).value_or(Pixel{NAN, NAN});
            return (pixel.*axis - range.first) / window.merged - 0.5;
        };
        if (const auto quadratic = quadratic_of(cell_at, request.size_m, 0.1)) return *quadratic;
        throw InputError("its projection bends too sharply here; change it with gdalwarp");
    };
    Cut cut;
    Raster& raster = cut.raster.emplace(
        Raster{along(&Pixel::column, window.columns), along(&Pixel::row, window.rows),
               window.across(window.columns), window.across(window.rows)});
    if (window.merged > 1) {
        cut.warnings.push_back(
            fmt::format("a field holds at most {} cells, so they are averaged to {:.3g} m",
                        with_commas(limits::raster_cells), raster.cell_m()));
    }
    if (request.content == CutRequest::Content::heights) {
        raster.values = read_heights(*band_, window, projection_.system(), cut.warnings);
        fill_holes(raster, site, request.size_m, cut.warnings);
    } else {
        raster.values = read_values(*band_, window);
        warn_of_gaps(raster, site, request.size_m, cut.warnings);
    }
    return cut;
}

}  // namespace skittish::maps
