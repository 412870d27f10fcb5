#include <fmt/core.h>

#include <GeographicLib/AzimuthalEquidistant.hpp>
#include <algorithm>

#include "common/median.hpp"
#include "lab/tracks/fixes/raw_fixes.hpp"

namespace skittish::lab {
namespace {

using GeographicLib::Math;

/// The direction of the median of each part of the fixes' unit vectors. It holds at the date line
/// and the poles, and a wild fix does not move it.
Fix middle_of_globe(std::span<const TimedSighting> entries) {
    std::array<std::vector<double>, 3> parts;
    for (std::vector<double>& part : parts) part.reserve(entries.size());
    for (const TimedSighting& entry : entries) {
        const auto [longitude, latitude] = entry.sighting.fix;
        parts[0].push_back(Math::cosd(latitude) * Math::cosd(longitude));
        parts[1].push_back(Math::cosd(latitude) * Math::sind(longitude));
        parts[2].push_back(Math::sind(latitude));
    }
    const double x = median(parts[0]);
    const double y = median(parts[1]);
    return {Math::atan2d(y, x), Math::atan2d(median(parts[2]), std::hypot(x, y))};
}

}  // namespace

void project(RawFixes& book, const TrackHints& hints, Warnings& warnings) {
    const Fix middle = hints.origin ? Fix{hints.origin->longitude, hints.origin->latitude}
                                    : middle_of_globe(book.entries);
    const GeographicLib::AzimuthalEquidistant projection(GeographicLib::Geodesic::WGS84());
    double farthest_m = 0;
    for (TimedSighting& entry : book.entries) {
        Fix& fix = entry.sighting.fix;
        const auto [longitude, latitude] = fix;
        projection.Forward(middle.y, middle.x, latitude, longitude, fix.x, fix.y);
        farthest_m = std::max(farthest_m, distance(fix, {0, 0}));
    }
    book.stream.notes.push_back(fmt::format(
        "projected to metres about longitude {:.5f}, latitude {:.5f}", middle.x, middle.y));
    // Lengths across the radius r grow by (r / R)² / 6, which is 0.1% at 500 km.
    if (farthest_m > 500e3 && !hints.origin) {
        warnings.add({book.stream.name},
                     fmt::format("a fix lies {:.0f} km from the middle of the others; beyond 500 "
                                 "km, the projection stretches lengths by more than 0.1%",
                                 farthest_m / 1000));
    }
}

}  // namespace skittish::lab
