#include <gdal_utils.h>

#include <fstream>

#include "common/error.hpp"
#include "common/os/output_file.hpp"
#include "maps/gdal.hpp"
#include "maps/maps.hpp"

namespace skittish::maps {

void write_points(const std::string& csv, const std::string& out) {
    // The types of an export's columns, so that a kind called "7" stays text.
    std::ofstream(csv + "t")
        << "Real,Integer64,String,Real,Real,Real,Real,Real,Real,Real,String,Real,"
           "String,Real,Real,DateTime\n";
    const std::array<const char*, 4> columns{"X_POSSIBLE_NAMES=longitude",
                                             "Y_POSSIBLE_NAMES=latitude"};
    const GDALDatasetUniquePtr table(GDALDataset::Open(
        csv.c_str(), GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR, nullptr, columns.data()));
    require_no_failure("read the exported table");

    CPLStringList words;
    for (const char* const word : {"-a_srs", "EPSG:4326", "-nln", "tracks"}) words.AddString(word);
    if (has_extension(out, ".geojson")) {
        for (const char* const word : {"-lco", "RFC7946=YES", "-lco", "COORDINATE_PRECISION=8"})
            words.AddString(word);
    }
    const std::unique_ptr<GDALVectorTranslateOptions, decltype(&GDALVectorTranslateOptionsFree)>
        options(GDALVectorTranslateOptionsNew(words.List(), nullptr),
                GDALVectorTranslateOptionsFree);
    GDALDatasetH source = GDALDataset::ToHandle(table.get());
    GDALClose(GDALVectorTranslate(out.c_str(), nullptr, 1, &source, options.get(), nullptr));
    require_no_failure("write it");
}

void write_grazing(const Raster& seconds, GlobePoint centre, const std::string& out) {
    const std::array<const char*, 2> options{"COMPRESS=DEFLATE"};
    GDALDatasetUniquePtr map(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        out.c_str(), seconds.columns, seconds.rows, 1, GDT_Float32, options.data()));
    require_no_failure("write it");
    OGRSpatialReference plane;
    plane.SetProjCS("Metres from the centre of the field");
    plane.SetWellKnownGeogCS("WGS84");
    plane.SetAE(centre.latitude, centre.longitude, 0, 0);
    map->SetSpatialRef(&plane);
    // A cell's side is a whole number of metres, which its inverse as a float only comes near.
    const double cell_m = std::round(seconds.cell_m());
    std::array transform{-cell_m * (seconds.column_of[0] + 0.5), cell_m, 0.0,
                         cell_m * (seconds.row_of[0] + 0.5),     0.0,    -cell_m};
    map->SetGeoTransform(transform.data());

    GDALRasterBand& band = *map->GetRasterBand(1);
    band.SetDescription("time spent grazing");
    band.SetUnitType("s");
    std::vector<float> values = seconds.values;
    std::ignore = band.RasterIO(GF_Write, 0, 0, seconds.columns, seconds.rows, values.data(),
                                seconds.columns, seconds.rows, GDT_Float32, 0, 0, nullptr);
    map.reset();
    require_no_failure("write it");
}

}  // namespace skittish::maps
