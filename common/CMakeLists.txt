skittish_library(common WITHOUT net recording
    USES fmt::fmt PkgConfig::highway
    HIDES header_only_dependencies spdlog::spdlog pugixml::pugixml TBB::tbb)
target_compile_definitions(common PRIVATE SKITTISH_VERSION="${PROJECT_VERSION}")
