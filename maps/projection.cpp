#include "maps/projection.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "common/text.hpp"

namespace skittish::maps {
namespace {

bool could_be_degrees(const OGREnvelope& extent) {
    return std::max({-extent.MinX, extent.MaxX, -extent.MinY, extent.MaxY}) <= 361;
}

/// GeoJSON claims degrees unless it says otherwise, and a GeoPackage has a name for having none.
bool is_believable(const OGRSpatialReference* own, const OGREnvelope& extent) {
    if (own == nullptr || own->IsEmpty() || own->IsLocal() != 0) return false;
    if (std::string_view(own->GetName()).starts_with("Undefined")) return false;
    return own->IsGeographic() == 0 || could_be_degrees(extent);
}

OGRSpatialReference system_of(const OGRSpatialReference* own, const std::string& stated,
                              const OGREnvelope& extent, std::vector<std::string>& warnings) {
    OGRSpatialReference given;
    given.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    if (!stated.empty() &&
        given.SetFromUserInput(stated.c_str(),
                               OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) !=
            OGRERR_NONE) {
        throw InputError(
            fmt::format("crs=\"{}\" is no known projection; expected a code such as EPSG:4326",
                        excerpt(stated)));
    }
    if (is_believable(own, extent)) {
        const std::array<const char*, 3> loosely{"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES",
                                                 "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS"};
        if (!stated.empty() && own->IsSame(&given, loosely.data()) == 0) {
            warnings.push_back(
                fmt::format("it has its own projection, {}, so crs is not used", own->GetName()));
        }
        return *own;
    }
    const std::string numbers = fmt::format("{:.10g}, {:.10g}", extent.MinX, extent.MinY);
    if (stated.empty()) {
        throw InputError(
            "it does not say what projection it is in, so give one with crs. " +
            (could_be_degrees(extent)
                 ? fmt::format("Its coordinates, such as {}, may be degrees: crs=\"EPSG:4326\"",
                               numbers)
                 : fmt::format(
                       "Its coordinates, such as {}, are not degrees. For UTM zone 33 north, "
                       "that would be crs=\"EPSG:32633\"",
                       numbers)));
    }
    if (!is_believable(&given, extent)) {
        throw InputError(fmt::format("crs=\"{}\" does not fit its coordinates, such as {}",
                                     excerpt(stated), numbers));
    }
    return given;
}

}  // namespace

Projection::Projection(const OGRSpatialReference* own, const std::string& stated,
                       const OGREnvelope& extent, std::vector<std::string>& warnings)
    : system_(system_of(own, stated, extent, warnings)), is_stated_(!is_believable(own, extent)) {
    if (system_.IsGeographic() != 0 && std::max(-extent.MinX, extent.MaxX) > 180)
        wraps_about_ = (extent.MinX + extent.MaxX) / 2;
    OGRSpatialReference globe;
    globe.SetWellKnownGeogCS("CRS84");
    OGRSpatialReference plan = system_;
    plan.StripVertical();
    to_globe_.reset(OGRCreateCoordinateTransformation(&plan, &globe));
    to_map_.reset(OGRCreateCoordinateTransformation(&globe, &plan));
    forget_failures();
    if (!to_globe_ || !to_map_) {
        throw InputError(fmt::format("cannot turn its projection, {}, into longitude and latitude",
                                     excerpt(system_.GetName())));
    }
}

std::optional<OGRRawPoint> Projection::to_map(GlobePoint point) const {
    OGRRawPoint own(point.longitude, point.latitude);
    if (to_map_->Transform(1, &own.x, &own.y) == 0) {
        forget_failures();
        return std::nullopt;
    }
    if (wraps_about_) own.x += 360 * std::round((*wraps_about_ - own.x) / 360);
    return own;
}

GlobePoint Projection::to_globe(OGRRawPoint point) const {
    GlobePoint degrees{point.x, point.y};
    if (to_globe_->Transform(1, &degrees.longitude, &degrees.latitude) == 0) {
        throw InputError(fmt::format("its projection, {}, does not fit coordinates such as {}, {}",
                                     excerpt(system_.GetName()), point.x, point.y));
    }
    return degrees;
}

double Projection::units_per_m() const {
    constexpr double m_per_degree = 111'000;
    return 1 / (system_.IsGeographic() != 0 ? m_per_degree : system_.GetLinearUnits());
}

std::string Projection::whereabouts(const OGREnvelope& extent, const Site& site) const {
    const GlobePoint middle =
        to_globe({(extent.MinX + extent.MaxX) / 2, (extent.MinY + extent.MaxY) / 2});
    const auto distance_km = [&](GlobePoint point) {
        const auto [x, y] = Site(point).to_plane(middle);
        return std::hypot(x, y) / 1000;
    };
    const double span_km =
        std::hypot(extent.MaxX - extent.MinX, extent.MaxY - extent.MinY) / units_per_m() / 1000;
    const double near_km = span_km / 2 + 10;
    const bool swapped =
        distance_km(site.centre()) > near_km && distance_km(site.centre().swapped()) < near_km;
    return fmt::format(
        "about longitude {:.5f}, latitude {:.5f}, which is {:.1f} km from the field's centre{}",
        middle.longitude, middle.latitude, distance_km(site.centre()),
        swapped ? "; the longitude and the latitude seem to be swapped" : "");
}

}  // namespace skittish::maps
