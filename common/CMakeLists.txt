skittish_library(common
    USES fmt::fmt PkgConfig::highway
    HIDES header_only_dependencies spdlog::spdlog pugixml::pugixml TBB::tbb SQLite::SQLite3
          PkgConfig::sodium PkgConfig::zstd)
target_compile_definitions(common PRIVATE SKITTISH_VERSION="${PROJECT_VERSION}")
