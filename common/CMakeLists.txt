skittish_library(common WITHOUT net os recording
    USES fmt::fmt PkgConfig::highway
    HIDES header_only_dependencies pugixml::pugixml TBB::tbb)
target_compile_definitions(common PRIVATE SKITTISH_VERSION="${PROJECT_VERSION}")

# The shipped files are built in, so that the library needs nothing beside it.
file(GLOB_RECURSE shipped CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/config/* ${PROJECT_SOURCE_DIR}/python/examples/*.py)
list(FILTER shipped EXCLUDE REGEX "\\.xsd$")
skittish_build_in(common skittish shipped_files FILES ${shipped}
                  ROOTS ${PROJECT_SOURCE_DIR}/config ${PROJECT_SOURCE_DIR})
