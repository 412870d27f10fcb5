#pragma once

#include "environment/maps/raster.hpp"
#include "maps/gdal.hpp"

namespace skittish::maps {

/// Some of a file's columns, or some of its rows.
struct CellRange {
    int first;
    int count;
};

/// The part of a band to read. Each value is the mean of a square of `merged` cells a side.
struct Window {
    CellRange columns;
    CellRange rows;
    int merged = 1;

    [[nodiscard]] int across(const CellRange& range) const {
        return (range.count + merged - 1) / merged;
    }
};

/// Row by row, scaled as the band says, and NaN where it has no data.
std::vector<float> read_values(GDALRasterBand& band, const Window& window);
/// The same in metres. It also knows the marks for no data that files fail to declare.
std::vector<float> read_heights(GDALRasterBand& band, const Window& window,
                                const OGRSpatialReference& system,
                                std::vector<std::string>& warnings);

}  // namespace skittish::maps
