#include "maps/maps.hpp"
#include "maps/rasters.hpp"
#include "maps/vectors.hpp"

namespace skittish::maps {

Cut cut_map(const CutRequest& request) {
    using enum CutRequest::Content;
    const GDALDatasetUniquePtr map = open_map(request.path);
    const bool is_raster =
        request.content == heights ||
        (request.content == shapes_or_values && map->GetRasterCount() > 0 && request.table.empty());
    std::vector<std::string> warnings;
    Cut cut = is_raster ? RasterMap(*map, request.crs, warnings).cut(request)
                        : VectorMap(*map, request.table, request.crs, warnings).cut(request);
    cut.warnings.insert(cut.warnings.begin(), warnings.begin(), warnings.end());
    return cut;
}

}  // namespace skittish::maps
