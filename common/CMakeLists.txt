skittish_library(common
    USES fmt::fmt PkgConfig::highway
    HIDES header_only_dependencies spdlog::spdlog pugixml::pugixml TBB::tbb SQLite::SQLite3
          PkgConfig::sodium PkgConfig::zstd)
set_source_files_properties(process.cpp PROPERTIES
    COMPILE_DEFINITIONS SKITTISH_VERSION="${PROJECT_VERSION}")
